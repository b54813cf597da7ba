package dev.slipway.executor.aws.access;

import dev.slipway.configuration.provisioners.Durations;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.model.AssumeRoleRequest;
import software.amazon.awssdk.services.sts.model.Credentials;
import software.amazon.awssdk.services.sts.model.PolicyDescriptorType;
import software.amazon.awssdk.services.sts.model.Tag;

/** Assumes roles, and asks STS whose credentials are. */
final class Roles {
    private final Clients clients;
    private final Region region;

    /** A role and the terms of its session. What is null or empty is left to STS. */
    record Role(
            String arn,
            String sessionName,
            @Nullable Integer seconds,
            @Nullable String policy,
            List<String> policyArns) {
        static Role of(Attributes block) {
            return new Role(
                    block.string("role_arn"),
                    block.findString("session_name").orElseGet(Role::newName),
                    block.findString("duration")
                            .flatMap(Durations::parse)
                            .map(length -> (int) length.toSeconds())
                            .orElse(null),
                    block.findString("policy").orElse(null),
                    block.strings("policy_arns"));
        }

        static Role of(String arn, Optional<String> sessionName, Optional<String> seconds) {
            return new Role(
                    arn,
                    sessionName.orElseGet(Role::newName),
                    seconds.map(text -> Settings.positive(text, "duration_seconds"))
                            .orElse(null),
                    null,
                    List.of());
        }

        private static String newName() {
            return "slipway-" + Instant.now().toEpochMilli();
        }

        private @Nullable List<PolicyDescriptorType> managedPolicies() {
            return policyArns.isEmpty()
                    ? null
                    : policyArns.stream()
                            .map(managed ->
                                    PolicyDescriptorType.builder().arn(managed).build())
                            .toList();
        }
    }

    Roles(Clients clients, Region region) {
        this.clients = clients;
        this.region = region;
    }

    /** Takes an {@code assume_role} block. */
    AwsCredentialsProvider assume(AwsCredentialsProvider source, Attributes block) {
        return assume(source, Role.of(block), request -> {
            block.findString("external_id").ifPresent(request::externalId);
            block.findString("source_identity").ifPresent(request::sourceIdentity);
            if (block.has("tags")) {
                request.tags(block.entries("tags").entrySet().stream()
                        .map(tag -> Tag.builder()
                                .key(tag.getKey())
                                .value(tag.getValue())
                                .build())
                        .toList());
            }
            if (block.has("transitive_tag_keys")) {
                request.transitiveTagKeys(block.strings("transitive_tag_keys"));
            }
        });
    }

    AwsCredentialsProvider assume(
            AwsCredentialsProvider source, Role role, Consumer<AssumeRoleRequest.Builder> details) {
        StsClient sts = client(source);
        return renewing(
                role,
                () -> sts.assumeRole(request -> details.accept(request.roleArn(role.arn())
                                .roleSessionName(role.sessionName())
                                .durationSeconds(role.seconds())
                                .policy(role.policy())
                                .policyArns(role.managedPolicies())))
                        .credentials());
    }

    /** The token is asked for at each renewal, since its file is replaced from time to time. */
    AwsCredentialsProvider assumeWithToken(Role role, Supplier<String> token) {
        StsClient sts = client(AnonymousCredentialsProvider.create());
        return renewing(
                role,
                () -> sts.assumeRoleWithWebIdentity(
                                request -> request.webIdentityToken(token.get().strip())
                                        .roleArn(role.arn())
                                        .roleSessionName(role.sessionName())
                                        .durationSeconds(role.seconds())
                                        .policy(role.policy())
                                        .policyArns(role.managedPolicies()))
                        .credentials());
    }

    String accountOf(AwsCredentialsProvider credentials, Call call) {
        StsClient sts = client(credentials);
        try {
            return clients.loginRequests(Service.STS)
                    .repeatable(
                            call,
                            () -> Optional.ofNullable(sts.getCallerIdentity().account()))
                    .orElseThrow(() -> Settings.invalid("The reply names no account. Check the endpoint of STS."));
        } catch (ProviderException e) {
            throw new ProviderException(e.code(), "Cannot log in to AWS. " + e.getMessage());
        }
    }

    private AwsCredentialsProvider renewing(Role role, Supplier<@Nullable Credentials> request) {
        return new Renewing(call -> {
            try {
                Credentials given = clients.loginRequests(Service.STS)
                        .repeatable(call, () -> Optional.ofNullable(request.get()))
                        .orElseThrow(() -> Keys.missing("The reply has no credentials."));
                return Keys.of(
                        given.accessKeyId(), given.secretAccessKey(), given.sessionToken(), given.expiration(), "STS");
            } catch (ProviderException e) {
                throw Keys.missing("Cannot assume the role " + role.arn() + ". " + e.getMessage());
            }
        });
    }

    private StsClient client(AwsCredentialsProvider credentials) {
        return clients.build(StsClient.builder(), Service.STS, region, credentials);
    }
}
