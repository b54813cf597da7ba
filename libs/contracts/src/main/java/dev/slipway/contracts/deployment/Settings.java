package dev.slipway.contracts.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.crypto.Pem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A process's system properties and environment, which can be read before its framework starts. Empty means unset. */
public final class Settings {
    private final Map<String, String> properties;
    private final Map<String, String> environment;

    public Settings(Map<String, String> properties, Map<String, String> environment) {
        this.properties = properties;
        this.environment = environment;
    }

    public static Settings ofProcess() {
        Map<String, String> properties = new HashMap<>();
        System.getProperties().forEach((name, value) -> properties.put(name.toString(), value.toString()));
        return new Settings(properties, System.getenv());
    }

    /** The setting's name in the environment, by which messages refer to it. */
    public static String variable(String name) {
        return name.toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
    }

    public Optional<String> find(String name) {
        return Stream.of(properties.get(name), environment.get(name), environment.get(variable(name)))
                .filter(value -> value != null && !value.isEmpty())
                .findFirst();
    }

    /** The setting, or else the content of the file that {@code NAME-file} names, without its final line break. */
    public Optional<String> secret(String name) {
        Optional<Pem.Text> file = file(name + "-file");
        if (file.isEmpty()) {
            return find(name);
        }
        if (find(name).isPresent()) {
            throw new SettingException("Set " + variable(name) + " or " + variable(name + "-file") + ", not both.");
        }
        String content = file.get().content().replaceFirst("[\r\n]+\\z", "");
        if (content.isBlank()) {
            throw new SettingException(file.get().title() + " is empty.");
        }
        return Optional.of(content);
    }

    public Optional<String> choice(String name, List<String> allowed) {
        return find(name)
                .map(value -> allowed.stream()
                        .filter(value::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() -> new SettingException(variable(name) + " must be one of "
                                + String.join(", ", allowed) + ", not \"" + value + "\".")));
    }

    public Optional<Boolean> flag(String name) {
        return choice(name, List.of("true", "false")).map(Boolean::valueOf);
    }

    /** The content of the file that the setting names. */
    public Optional<Pem.Text> file(String name) {
        return find(name).map(path -> new Pem.Text(title(name, path), read(name, Path.of(path))));
    }

    /** The content of all the files under the directory that the setting names. */
    Optional<Pem.Text> directory(String name) {
        return find(name).map(path -> {
            try (Stream<Path> files = Files.walk(Path.of(path), FileVisitOption.FOLLOW_LINKS)) {
                return new Pem.Text(
                        title(name, path),
                        files.filter(Files::isRegularFile)
                                .map(file -> read(name, file))
                                .collect(Collectors.joining("\n")));
            } catch (IOException | UncheckedIOException e) {
                throw unreadable(name, path, e);
            }
        });
    }

    /** The certificate and the key in the files that two settings name. */
    Optional<Pem.Identity> identity(String certificate, String key) {
        if (find(certificate).isPresent() != find(key).isPresent()) {
            throw new SettingException("Set both " + variable(certificate) + " and " + variable(key) + ", or neither.");
        }
        return file(certificate).map(text -> new Pem.Identity(text, file(key).orElseThrow()));
    }

    private static String read(String name, Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw unreadable(name, file.toString(), e);
        }
    }

    private static String title(String name, String path) {
        return path + " (" + variable(name) + ")";
    }

    private static SettingException unreadable(String name, String path, Exception failure) {
        String reason = switch (failure) {
            case NoSuchFileException absent -> "it does not exist";
            case AccessDeniedException denied -> "permission is denied";
            default -> String.valueOf(failure.getMessage());
        };
        return new SettingException("Cannot read " + title(name, path) + ": " + reason + ".", failure);
    }
}
