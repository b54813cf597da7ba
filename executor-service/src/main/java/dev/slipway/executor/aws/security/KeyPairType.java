package dev.slipway.executor.aws.security;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.aws.AwsErrors;
import dev.slipway.executor.aws.AwsSession;
import dev.slipway.executor.cloud.Batcher;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.cloud.Unmarking;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.ec2.model.ImportKeyPairRequest;
import software.amazon.awssdk.services.ec2.model.KeyPairInfo;
import software.amazon.awssdk.services.ec2.model.ResourceType;
import software.amazon.awssdk.services.ec2.model.TagSpecification;

/** {@code aws_key_pair}. */
public final class KeyPairType implements Unmarking<AwsSession> {
    private static final String NAME = "key_name";

    private static final class Reads {
        final Batcher<String, KeyPairInfo> byName;

        Reads(AwsSession session) {
            byName = new Batcher<>(
                    200,
                    Duration.ofMillis(100),
                    (names, call) -> session
                            .ec2(
                                    call,
                                    ec2 -> ec2.describeKeyPairs(request -> request.includePublicKey(true)
                                            .filters(UniqueNames.exactly("key-name", names))))
                            .keyPairs()
                            .stream()
                            .collect(Collectors.toMap(KeyPairInfo::keyName, pair -> pair, (first, second) -> first)));
        }
    }

    @Override
    public void launch(AwsSession session, Attributes object, Intent intent, Call call) {
        String name = UniqueNames.name(object, NAME, intent);
        ImportKeyPairRequest request = ImportKeyPairRequest.builder()
                .keyName(name)
                .publicKeyMaterial(
                        SdkBytes.fromUtf8String(object.string("public_key").strip()))
                .tagSpecifications(TagSpecification.builder()
                        .resourceType(ResourceType.KEY_PAIR)
                        .tags(session.tags().forLaunch(object, intent))
                        .build())
                .build();
        object.set(
                "id",
                UniqueNames.create(
                        () -> session.ec2(call, ec2 -> ec2.importKeyPair(request))
                                .keyName(),
                        () -> namesakes(session, name, call),
                        intent,
                        call));
    }

    @Override
    public boolean find(AwsSession session, Attributes object, Intent intent, Call call) {
        UniqueNames.find(() -> namesakes(session, UniqueNames.name(object, NAME, intent), call), intent, call)
                .ifPresent(id -> object.set("id", id));
        return object.has("id");
    }

    @Override
    public void unmark(AwsSession session, Attributes object, Call call) {
        session.tags().removeIntent(object.string("key_pair_id"), call);
    }

    @Override
    public boolean read(AwsSession session, Attributes object, Call call) {
        KeyPairInfo pair = describe(session, object.string("id"), call).orElse(null);
        if (pair == null) {
            return false;
        }
        // EC2 gives a key in OpenSSH's form, whichever it was given. It cannot change, so it is read only for a
        // stranger.
        boolean replaced =
                object.has("key_pair_id") && !object.string("key_pair_id").equals(pair.keyPairId());
        if (pair.publicKey() != null && (replaced || !object.has("public_key"))) {
            object.set("public_key", pair.publicKey().strip());
        }
        UniqueNames.setName(object, NAME, pair.keyName());
        object.set("arn", session.ec2Arn("key-pair/" + pair.keyName()))
                .set("fingerprint", pair.keyFingerprint())
                .set("key_pair_id", pair.keyPairId())
                .set("key_type", pair.keyTypeAsString());
        session.tags().read(object, pair.tags());
        return true;
    }

    @Override
    public void update(AwsSession session, Attributes prior, Attributes object, Call call) {
        session.tags()
                .update(
                        List.of(prior.string("key_pair_id")),
                        prior.entries("tags_all"),
                        object.entries("tags_all"),
                        call);
    }

    @Override
    public void delete(AwsSession session, Attributes object, Call call) {
        try {
            session.ec2(call, ec2 -> ec2.deleteKeyPair(request -> request.keyName(object.string("id"))));
        } catch (ProviderException e) {
            if (!AwsErrors.is(e, "InvalidKeyPair.NotFound")) {
                throw e;
            }
        }
    }

    private static List<UniqueNames.Found> namesakes(AwsSession session, String name, Call call) {
        return describe(session, name, call).stream()
                .map(pair -> new UniqueNames.Found(pair.keyName(), pair.tags()))
                .toList();
    }

    private static Optional<KeyPairInfo> describe(AwsSession session, String name, Call call) {
        return session.shared(Reads.class, Reads::new).byName.get(name, call);
    }
}
