package dev.slipway.executor.aws.access;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.aws.access.Roles.Role;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.workplace.Surroundings;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.profiles.Profile;

/** Takes the first source of credentials that is set up, in Terraform's order, and then assumes the block's roles. */
final class CredentialChain {
    static final String NONE =
            "No AWS credentials were found in the provider block, the AWS_* variables or the shared files.";

    private final Settings settings;
    private final Attributes arguments;
    private final Surroundings surroundings;
    private final Clients clients;
    private final Roles roles;
    private final Metadata metadata;

    CredentialChain(Settings settings, Clients clients, Roles roles, Metadata metadata) {
        this.settings = settings;
        this.arguments = settings.arguments();
        this.surroundings = settings.surroundings();
        this.clients = clients;
        this.roles = roles;
        this.metadata = metadata;
    }

    /** Makes no request. */
    AwsCredentialsProvider resolve() {
        AwsCredentialsProvider credentials =
                webIdentityBlock().or(this::keysInBlock).orElseGet(this::inherited);
        for (Attributes role : arguments.blocks("assume_role")) {
            if (role.has("role_arn")) {
                credentials = roles.assume(credentials, role);
            }
        }
        return credentials;
    }

    private Optional<AwsCredentialsProvider> webIdentityBlock() {
        return arguments
                .block("assume_role_with_web_identity")
                .filter(block -> block.has("role_arn"))
                .map(block -> {
                    if (block.has("web_identity_token")) {
                        return roles.assumeWithToken(Role.of(block), () -> block.string("web_identity_token"));
                    }
                    refuseDiversion();
                    return withTokenIn(
                            Role.of(block),
                            block.findString("web_identity_token_file")
                                    .map(written -> Settings.named(surroundings, written, "web_identity_token_file"))
                                    .or(() -> surroundings
                                            .variable("AWS_WEB_IDENTITY_TOKEN_FILE")
                                            .map(surroundings::path))
                                    .orElseThrow(
                                            () -> Keys.missing(
                                                    "assume_role_with_web_identity needs web_identity_token or web_identity_token_file.")));
                });
    }

    private Optional<AwsCredentialsProvider> keysInBlock() {
        return Stream.of("access_key", "secret_key", "token").anyMatch(arguments::has)
                ? Optional.of(fixed(
                        arguments.findString("access_key"),
                        arguments.findString("secret_key"),
                        arguments.findString("token"),
                        "The provider block"))
                : Optional.empty();
    }

    /** A profile that the block names comes before the variables, and one that a variable names comes after. */
    private AwsCredentialsProvider inherited() {
        refuseDiversion();
        return (arguments.has("profile")
                        ? Optional.<AwsCredentialsProvider>empty()
                        : keysInVariables().or(this::webIdentityVariables))
                .or(() -> settings.profiles().chosen().flatMap(profile -> ofProfile(profile, new HashSet<>())))
                .or(metadata::container)
                .or(metadata::instance)
                .orElseThrow(() -> Keys.missing(NONE));
    }

    private void refuseDiversion() {
        settings.diversion().filter(argument -> !surroundings.callers()).ifPresent(argument -> {
            throw new ProviderException(
                    "executor_credentials",
                    "The provider block sets " + argument
                            + ", which could send an executor's own AWS credentials elsewhere. Give the block its own access_key and secret_key, or leave "
                            + argument + " to the operator.");
        });
    }

    private Optional<AwsCredentialsProvider> keysInVariables() {
        Optional<String> id = surroundings.variable("AWS_ACCESS_KEY_ID", "AWS_ACCESS_KEY");
        Optional<String> secret = surroundings.variable("AWS_SECRET_ACCESS_KEY", "AWS_SECRET_KEY");
        return id.isPresent() && secret.isPresent()
                ? Optional.of(fixed(id, secret, surroundings.variable("AWS_SESSION_TOKEN"), "The environment"))
                : Optional.empty();
    }

    private Optional<AwsCredentialsProvider> webIdentityVariables() {
        return surroundings
                .variable("AWS_WEB_IDENTITY_TOKEN_FILE")
                .map(file -> withTokenIn(
                        Role.of(
                                surroundings
                                        .variable("AWS_ROLE_ARN")
                                        .orElseThrow(() -> Keys.missing(
                                                "AWS_WEB_IDENTITY_TOKEN_FILE is set, but AWS_ROLE_ARN is not.")),
                                surroundings.variable("AWS_ROLE_SESSION_NAME"),
                                Optional.empty()),
                        surroundings.path(file)));
    }

    private Optional<AwsCredentialsProvider> ofProfile(Profile profile, Set<String> visited) {
        String title = "The profile \"" + profile.name() + "\"";
        Function<String, Optional<String>> property = name -> Profiles.property(profile, name);
        Optional<AwsCredentialsProvider> keys = property.apply("aws_access_key_id")
                .map(id -> fixed(
                        Optional.of(id),
                        property.apply("aws_secret_access_key"),
                        property.apply("aws_session_token"),
                        title));
        // A profile that serves as a source gives its own keys if it has any. That lets one be its own source.
        if (keys.isPresent()
                && (!visited.isEmpty() || property.apply("role_arn").isEmpty())) {
            return keys;
        }
        if (!visited.add(profile.name())) {
            throw Keys.missing(title + " leads back to itself through source_profile.");
        }
        return property.apply("role_arn")
                .map(arn -> roleOfProfile(arn, title, property, visited))
                .or(() -> Stream.of("sso_session", "sso_start_url")
                        .flatMap(name -> property.apply(name).stream())
                        .findAny()
                        .map(unused -> SingleSignOn.of(profile, settings, clients)))
                .or(() -> property.apply("credential_process")
                        .map(command -> new Renewing(
                                call -> CredentialProcess.run(command, profile.name(), surroundings, call))));
    }

    private AwsCredentialsProvider roleOfProfile(
            String arn, String title, Function<String, Optional<String>> property, Set<String> visited) {
        if (property.apply("mfa_serial").isPresent()) {
            throw Keys.missing(
                    title + " sets mfa_serial, and a run cannot ask for a code. Export temporary keys first.");
        }
        Role role = Role.of(arn, property.apply("role_session_name"), property.apply("duration_seconds"));
        return property.apply("source_profile")
                .flatMap(name -> ofProfile(settings.profiles().named(name), visited))
                .or(() -> property.apply("credential_source").flatMap(this::ofSource))
                .map(source -> roles.assume(
                        source, role, request -> property.apply("external_id").ifPresent(request::externalId)))
                .or(() -> property.apply("web_identity_token_file")
                        .map(file -> withTokenIn(role, surroundings.path(file))))
                .orElseThrow(
                        () -> Keys.missing(
                                title
                                        + " has a role_arn, but no source_profile, credential_source or web_identity_token_file that gives credentials."));
    }

    private Optional<AwsCredentialsProvider> ofSource(String source) {
        return switch (source) {
            case "Environment" -> keysInVariables();
            case "EcsContainer" -> metadata.container();
            case "Ec2InstanceMetadata" -> metadata.instance();
            default -> Optional.empty();
        };
    }

    private AwsCredentialsProvider withTokenIn(Role role, Path file) {
        return roles.assumeWithToken(role, () -> Settings.read(file, "the web identity token"));
    }

    private static AwsCredentialsProvider fixed(
            Optional<String> id, Optional<String> secret, Optional<String> token, String source) {
        return StaticCredentialsProvider.create(
                Keys.of(id.orElse(""), secret.orElse(""), token.orElse(""), Instant.MAX, source)
                        .credentials());
    }
}
