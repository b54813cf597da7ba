package dev.slipway.configuration.schema.aws;

import dev.slipway.configuration.schema.ProviderSchema;
import java.util.Map;

/** The AWS provider's block, resource types and data sources. */
public final class AwsSchemas {
    public static final ProviderSchema ALL = new ProviderSchema(
            ProviderBlockSchema.schema(),
            Map.of(
                    "aws_instance",
                    InstanceSchema.SCHEMA,
                    "aws_key_pair",
                    KeyPairSchema.SCHEMA,
                    "aws_route53_record",
                    Route53RecordSchema.SCHEMA,
                    "aws_security_group",
                    SecurityGroupSchema.SCHEMA,
                    "aws_spot_instance_request",
                    SpotRequestSchema.SCHEMA),
            Map.of("aws_ami", AmiSchema.SCHEMA, "aws_route53_zone", Route53ZoneSchema.SCHEMA));

    private AwsSchemas() {}
}
