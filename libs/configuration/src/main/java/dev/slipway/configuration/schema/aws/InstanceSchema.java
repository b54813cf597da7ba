package dev.slipway.configuration.schema.aws;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultingTo;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;
import static dev.slipway.hcl.value.Type.BOOL;
import static dev.slipway.hcl.value.Type.STRING;

import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.BuiltInProvider;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.configuration.schema.NestedSchema.Absence;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Value;
import java.util.Map;
import java.util.function.UnaryOperator;

/** {@code aws_instance}. */
final class InstanceSchema {
    static final ResourceSchema SCHEMA = new ResourceSchema(
            BuiltInProvider.AWS.source(),
            2,
            MachineSchema.builder(UnaryOperator.identity())
                    .attribute("id", computedOf(STRING), "The instance's id.")
                    .attribute("disable_api_stop", defaultedOf(BOOL), "Whether AWS refuses to stop the machine.")
                    .attribute(
                            "disable_api_termination",
                            defaultedOf(BOOL),
                            "Whether AWS refuses to terminate the machine.")
                    .attribute(
                            "instance_initiated_shutdown_behavior",
                            defaultedOf(STRING).oneOf("stop", "terminate"),
                            "What a shutdown from inside does.")
                    .attribute("hibernation", optionalOf(BOOL).replacing(), "Whether the machine can hibernate.")
                    .attribute("instance_lifecycle", computedOf(STRING), "`spot` for a spot machine.")
                    .attribute("spot_instance_request_id", computedOf(STRING), "The request behind a spot machine.")
                    .block(
                            "instance_market_options",
                            NestedSchema.atMostOne(market())
                                    .whenAbsent(Absence.COMPUTED)
                                    .replacing(),
                            "Makes it a spot machine.")
                    .timeouts(Map.of("create", "10m", "read", "15m", "update", "10m", "delete", "20m"))
                    .build());

    private InstanceSchema() {}

    private static BlockSchema market() {
        BlockSchema spot = new BlockBuilder()
                .attribute(
                        "instance_interruption_behavior",
                        MachineSchema.interruption(defaultedOf(STRING)),
                        "What AWS does when it takes the machine back.")
                .attribute(
                        "max_price",
                        Spellings.price(),
                        "The most to pay for an hour. The default is the on-demand price.")
                .attribute(
                        "spot_instance_type",
                        MachineSchema.persistence(defaultedOf(STRING)),
                        "A `persistent` request opens again when its machine is taken back.")
                .attribute("valid_until", Spellings.time(), "When a persistent request ends.")
                .unsupported("block_duration_minutes")
                .build();
        return new BlockBuilder()
                .attribute(
                        "market_type",
                        defaultingTo(Value.of("spot")).oneOf("spot").replacing(),
                        "The market.")
                .block(
                        "spot_options",
                        NestedSchema.atMostOne(spot)
                                .whenAbsent(Absence.COMPUTED)
                                .replacing(),
                        "The terms of the request.")
                .build();
    }
}
