package dev.slipway.configuration.schema.aws;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultingTo;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;
import static dev.slipway.hcl.value.Type.NUMBER;
import static dev.slipway.hcl.value.Type.STRING;

import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;

/** The data source {@code aws_route53_zone}. */
final class Route53ZoneSchema {
    static final ResourceSchema SCHEMA = new ResourceSchema(
            BuiltInSchemas.AWS_PROVIDER,
            0,
            new BlockBuilder()
                    .attribute(
                            "zone_id",
                            defaultedOf(STRING)
                                    .checked(
                                            id -> id.asString().isEmpty() || DnsNames.isZoneId(id),
                                            "must be a hosted zone's id, such as \"Z0123456789ABC\""),
                            "The zone's id.")
                    .attribute("name", defaultedOf(STRING), "The zone's name. It is read back with no final dot.")
                    .atMostOneOf("zone_id", "name")
                    .attribute(
                            "private_zone",
                            defaultingTo(Value.of(false)),
                            "Looks among the private zones, and not the public ones.")
                    .attribute(
                            "vpc_id", optionalOf(STRING), "A VPC that the zone serves, which makes it a private one.")
                    .attribute(
                            "tags",
                            defaultedOf(Type.map(STRING)),
                            "Tags that it must have. All of its tags are read back.")
                    .attribute("id", computedOf(STRING), "The zone's id.")
                    .attribute("arn", computedOf(STRING), "Its ARN.")
                    .attribute("caller_reference", computedOf(STRING), "The reference that it was created with.")
                    .attribute("comment", computedOf(STRING), "Its comment.")
                    .attribute(
                            "linked_service_description",
                            computedOf(STRING),
                            "What the AWS service that made it says of it.")
                    .attribute(
                            "linked_service_principal", computedOf(STRING), "The AWS service that made it, if one did.")
                    .attribute("name_servers", computedOf(Type.list(STRING)), "Its name servers.")
                    .attribute("primary_name_server", computedOf(STRING), "The first of those.")
                    .attribute("resource_record_set_count", computedOf(NUMBER), "How many records it has.")
                    .unsupported("enable_accelerated_recovery")
                    .build());

    private Route53ZoneSchema() {}
}
