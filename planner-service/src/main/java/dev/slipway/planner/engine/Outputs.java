package dev.slipway.planner.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;

/** Converts between an output's value and the form in which it is stored. */
public final class Outputs {
    private Outputs() {}

    /** The value must be wholly known. */
    public static OutputView toView(Value value) {
        return new OutputView(
                value.containsSensitive(),
                Json.read(ValueJson.encodeType(value.type()), JsonNode.class),
                Json.read(ValueJson.encode(value.unmarkDeep()), JsonNode.class));
    }

    /** Fit for display: lists, sets and maps come back as tuples and objects. */
    public static Value toValue(OutputView view) {
        return ValueJson.decode(Json.text(view.value())).markSensitiveIf(view.sensitive());
    }
}
