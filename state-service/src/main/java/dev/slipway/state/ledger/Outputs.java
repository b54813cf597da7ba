package dev.slipway.state.ledger;

import dev.slipway.contracts.api.OutputView;
import java.util.Map;

/** The stored form of a stack's or a run's outputs. */
record Outputs(Map<String, OutputView> byName) {}
