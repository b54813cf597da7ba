package dev.slipway.executor.aws;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BuiltInProvider;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.executor.aws.access.Login;
import dev.slipway.executor.aws.access.Slots;
import dev.slipway.executor.aws.ec2.AmiSource;
import dev.slipway.executor.aws.ec2.InstanceResource;
import dev.slipway.executor.aws.ec2.SpotRequestResource;
import dev.slipway.executor.aws.route53.RecordType;
import dev.slipway.executor.aws.route53.ZoneData;
import dev.slipway.executor.aws.security.KeyPairType;
import dev.slipway.executor.aws.security.SecurityGroupType;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Cloud;
import dev.slipway.executor.cloud.CloudDataSource;
import dev.slipway.executor.cloud.CloudType;
import dev.slipway.executor.workplace.Surroundings;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The built-in AWS provider. */
public final class AwsCloud implements Cloud<AwsSession> {
    /** Route 53 limits an account, whichever runs and regions its requests come from. */
    private final Map<String, Slots> route53Rates = new ConcurrentHashMap<>();

    @Override
    public BuiltInProvider provider() {
        return BuiltInProvider.AWS;
    }

    @Override
    public AwsSession open(Attributes arguments, Surroundings surroundings, Call call) {
        Login login = Login.of(arguments, surroundings, call);
        Slots rate = route53Rates.computeIfAbsent(login.accountId(), account -> new Slots(5, Duration.ofSeconds(1)));
        return new AwsSession(login, rate, new TagRules(arguments));
    }

    @Override
    public void plan(@Nullable Attributes arguments, ResourceSchema schema, Attributes planned) {
        if (!schema.attributes().containsKey("tags_all")) {
            return;
        }
        if (arguments == null || !planned.isKnown("tags")) {
            planned.setUnknown("tags_all");
        } else {
            TagRules rules = new TagRules(arguments);
            planned.setEntries("tags_all", rules.visible(rules.withDefaults(planned.entries("tags"))));
        }
    }

    @Override
    public Map<String, CloudType<AwsSession>> types() {
        return Map.of(
                "aws_instance",
                new InstanceResource(),
                "aws_key_pair",
                new KeyPairType(),
                "aws_route53_record",
                new RecordType(),
                "aws_security_group",
                new SecurityGroupType(),
                "aws_spot_instance_request",
                new SpotRequestResource());
    }

    @Override
    public Map<String, CloudDataSource<AwsSession>> dataSources() {
        return Map.of("aws_ami", new AmiSource(), "aws_route53_zone", new ZoneData());
    }
}
