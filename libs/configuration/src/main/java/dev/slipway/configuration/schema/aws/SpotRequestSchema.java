package dev.slipway.configuration.schema.aws;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultingTo;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;
import static dev.slipway.hcl.value.Type.STRING;

import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.BuiltInProvider;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Value;
import java.util.Map;

/** {@code aws_spot_instance_request}. */
final class SpotRequestSchema {
    static final ResourceSchema SCHEMA = new ResourceSchema(
            BuiltInProvider.AWS.source(),
            0,
            MachineSchema.builder(AttributeSchema::replacing)
                    .attribute("id", computedOf(STRING), "The request's id.")
                    .attribute(
                            "spot_price",
                            Spellings.price(),
                            "The most to pay for an hour. The default is the on-demand price.")
                    .attribute(
                            "spot_type",
                            MachineSchema.persistence(defaultingTo(Value.of("persistent"))),
                            "A `persistent` request opens again when its machine is taken back.")
                    .attribute(
                            "instance_interruption_behavior",
                            MachineSchema.interruption(defaultingTo(Value.of("terminate"))),
                            "What AWS does when it takes the machine back.")
                    .attribute(
                            "launch_group",
                            optionalOf(STRING).replacing(),
                            "Requests of one group are fulfilled and ended together.")
                    .attribute("valid_from", Spellings.time(), "When the request opens.")
                    .attribute("valid_until", Spellings.time(), "When the request ends.")
                    .attribute(
                            "wait_for_fulfillment",
                            defaultingTo(Value.of(false)).sameWhen((stored, configured) -> true),
                            "A creation waits for its machine with either value.")
                    .attribute("spot_bid_status", computedOf(STRING), "The request's status, such as `fulfilled`.")
                    .attribute("spot_request_state", computedOf(STRING), "The request's state, such as `active`.")
                    .attribute(
                            "spot_instance_id", computedOf(STRING), "The id of the machine that fulfilled the request.")
                    .unsupported(
                            "block_duration_minutes disable_api_stop disable_api_termination hibernation instance_initiated_shutdown_behavior")
                    .timeouts(Map.of("create", "10m", "read", "15m", "delete", "20m"))
                    .build());

    private SpotRequestSchema() {}
}
