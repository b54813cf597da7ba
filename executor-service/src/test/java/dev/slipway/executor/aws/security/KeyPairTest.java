package dev.slipway.executor.aws.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.aws.Tags;
import dev.slipway.executor.aws.lab.AwsProxy;
import dev.slipway.executor.aws.lab.Rule;
import dev.slipway.executor.cloud.CloudRig;
import dev.slipway.executor.ssh.fleet.Programs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.ec2.model.KeyPairInfo;
import software.amazon.awssdk.services.ec2.model.Tag;

/** {@code aws_key_pair}, and the tags that all of EC2's types share. */
final class KeyPairTest {
    private static final String TYPE = "aws_key_pair";

    private final AwsProxy aws = new AwsProxy();
    private CloudRig rig;
    private String key;
    private Path directory;

    @BeforeEach
    void open(@TempDir Path temporary) {
        directory = temporary;
        rig = new CloudRig(directory, aws.environment());
        key = Programs.publicKeyOf(Programs.newKey(directory.resolve("key"), "ed25519"));
    }

    @AfterEach
    void close() {
        rig.close();
        aws.close();
    }

    @Test
    void aKeyIsCreatedImportedAndDeleted() {
        ResourceObject pair = rig.create(TYPE, body("key_name = \"deploy key\""));

        Attributes made = CloudRig.attributes(TYPE, pair);
        assertThat(made.string("id")).isEqualTo("deploy key");
        assertThat(made.string("arn")).isEqualTo("arn:aws:ec2:us-east-1:" + aws.account() + ":key-pair/deploy key");
        assertThat(made.string("fingerprint")).isEqualTo(pairs().getFirst().keyFingerprint());
        rig.assertSettled(TYPE, pair, "key_name = \"deploy key\"\npublic_key = \"" + key + " me@home\\n\"");
        String other = Programs.publicKeyOf(Programs.newKey(directory.resolve("other"), "ed25519"));
        assertThat(rig.plan(TYPE, pair, "key_name = \"deploy key\"\npublic_key = \"" + other + "\"")
                        .requiresReplace())
                .containsExactly("public_key");

        // As EC2 gives it, which moto does not.
        aws.on(
                "DescribeKeyPairs",
                Rule.rewrite(reply -> reply.replaceAll("(?s)<publicKey>.*?</publicKey>", "")
                        .replace("<keyName>", "<publicKey>" + key + " deploy key\n</publicKey><keyName>")));
        InstancePlan imported = rig.planImport(TYPE, "deploy key", body("key_name = \"deploy key\""));
        assertThat(imported.planned()).isEqualTo(imported.refreshed().attributes());

        StepResult twin =
                rig.change(TYPE, null, body("key_name = \"deploy key\"")).run().getFirst();
        assertThat(twin.status()).isEqualTo(StepStatus.FAILED);
        assertThat(twin.error().message()).contains("InvalidKeyPair.Duplicate");
        assertThat(twin.object()).isNull();

        rig.delete(TYPE, pair);
        assertThat(pairs()).isEmpty();
    }

    @Test
    void aLostReplyLeavesOneKeyWithAMadeUpName() {
        aws.once("ImportKeyPair", Rule.loseReply());

        ResourceObject pair = rig.create(TYPE, body("key_name_prefix = \"ci-\""));

        assertThat(pairs())
                .map(KeyPairInfo::keyName)
                .containsExactly(CloudRig.attributes(TYPE, pair).string("key_name"));
        assertThat(pairs().getFirst().keyName()).matches("ci-[0-9a-f]{26}");
    }

    @Test
    void tagsFollowTheResourceAndTheProviderBlock() {
        String provider =
                "provider \"aws\" {\ndefault_tags { tags = { %s } }\nignore_tags { key_prefixes = [\"backup/\"] }\n}";
        String body = body("tags = { own = \"1\", env = \"mine\", same = \"x\" }");
        ResourceObject pair = rig.provider(provider.formatted("env = \"all\", same = \"x\", team = \"a\""))
                .create(TYPE, body);
        assertThat(CloudRig.attributes(TYPE, pair).entries("tags_all"))
                .isEqualTo(Map.of("own", "1", "env", "mine", "same", "x", "team", "a"));

        aws.ec2()
                .createTags(request -> request.resources(pairs().getFirst().keyPairId())
                        .tags(Tags.of(Map.of("backup/day", "monday", "stray", "1"))));
        rig.provider(provider.formatted("owner = \"b\"")).apply(TYPE, pair, body);

        assertThat(pairs().getFirst().tags())
                .map(Tag::key)
                .containsExactlyInAnyOrder("own", "env", "same", "owner", "backup/day");
    }

    @Test
    void aPrivateKeyIsRefusedAndNotShown() {
        assertThatThrownBy(() -> rig.plan(TYPE, null, "public_key = \"-----BEGIN OPENSSH PRIVATE KEY-----\\nhidden\""))
                .hasMessageContaining("This is a private key")
                .hasMessageNotContaining("hidden");
    }

    private String body(String arguments) {
        return "public_key = \"" + key + "\"\n" + arguments;
    }

    private List<KeyPairInfo> pairs() {
        return aws.ec2().describeKeyPairs().keyPairs();
    }
}
