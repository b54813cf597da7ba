package dev.slipway.contracts.planning;

import dev.slipway.contracts.api.ServiceView;
import java.util.List;

/** What a run about services found. */
public record FoundServices(List<ServiceView> services) {}
