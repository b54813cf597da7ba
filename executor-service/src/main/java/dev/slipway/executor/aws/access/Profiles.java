package dev.slipway.executor.aws.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.workplace.Surroundings;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;

/** The shared configuration and credentials files, and which of their profiles is in use. */
record Profiles(ProfileFile files, Optional<Profile> chosen) {
    static Profiles load(Attributes arguments, Surroundings surroundings) {
        if (arguments.has("profile") && !surroundings.callers()) {
            throw new ProviderException(
                    "executor_file",
                    "profile names a part of an executor's files, which a configuration may not read. Give access_key and secret_key, "
                            + "use assume_role, or have the operator set AWS_PROFILE on the executors.");
        }
        // Of the files that set a property, the SDK takes the first.
        ProfileFile.Aggregator all = ProfileFile.aggregator();
        List<Path> credentials = arguments.has("shared_credentials_file")
                ? List.of(Settings.named(
                        surroundings, arguments.string("shared_credentials_file"), "shared_credentials_file"))
                : paths(
                        arguments,
                        surroundings,
                        "shared_credentials_files",
                        "AWS_SHARED_CREDENTIALS_FILE",
                        "~/.aws/credentials");
        credentials
                .reversed()
                .forEach(path -> read(path, ProfileFile.Type.CREDENTIALS).ifPresent(all::addFile));
        paths(arguments, surroundings, "shared_config_files", "AWS_CONFIG_FILE", "~/.aws/config")
                .reversed()
                .forEach(path -> read(path, ProfileFile.Type.CONFIGURATION).ifPresent(all::addFile));
        Profiles usual = new Profiles(all.build(), Optional.empty());
        return new Profiles(
                usual.files,
                arguments
                        .findString("profile")
                        .or(() -> surroundings.variable("AWS_PROFILE", "AWS_DEFAULT_PROFILE"))
                        .map(usual::named)
                        .or(() -> usual.files.profile("default")));
    }

    Profile named(String name) {
        return files.profile(name)
                .orElseThrow(() -> Settings.invalid(
                        "The shared configuration and credentials files have no profile \"" + name + "\"."));
    }

    Optional<String> property(String name) {
        return chosen.flatMap(profile -> property(profile, name));
    }

    static Optional<String> property(Profile profile, String name) {
        return profile.property(name).filter(value -> !value.isEmpty());
    }

    private static List<Path> paths(
            Attributes arguments, Surroundings surroundings, String argument, String variable, String usual) {
        return arguments.has(argument)
                ? arguments.strings(argument).stream()
                        .map(written -> Settings.named(surroundings, written, argument))
                        .toList()
                : List.of(surroundings.path(surroundings.variable(variable).orElse(usual)));
    }

    private static Optional<ProfileFile> read(Path path, ProfileFile.Type type) {
        if (!Files.isRegularFile(path)) {
            return Optional.empty();
        }
        byte[] content = Settings.read(path, "the AWS profiles").getBytes(UTF_8);
        try {
            return Optional.of(ProfileFile.builder()
                    .content(new ByteArrayInputStream(content))
                    .type(type)
                    .build());
        } catch (IllegalArgumentException | IllegalStateException e) {
            // The SDK's message gives the line's number, and not its text.
            throw Settings.invalid(path + " is not a valid file of AWS profiles: " + e.getMessage());
        }
    }
}
