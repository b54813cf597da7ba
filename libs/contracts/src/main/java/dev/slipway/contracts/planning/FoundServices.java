package dev.slipway.contracts.planning;

import java.util.List;
import dev.slipway.contracts.api.ServiceView;

/** What a run about services found. */
public record FoundServices(List<ServiceView> services) {}
