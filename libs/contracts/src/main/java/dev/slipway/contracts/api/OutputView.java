package dev.slipway.contracts.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;

/** An output, in the shape of {@code terraform output -json}. */
public record OutputView(boolean sensitive, JsonNode type, JsonNode value) {
    public OutputView masked() {
        return sensitive ? new OutputView(true, type, NullNode.getInstance()) : this;
    }
}
