package dev.slipway.configuration.provisioners;

import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code provisioner "service"} */
final class ServiceProvisioner implements ProvisionerType {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");
    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_]\\w*");
    private static final Pattern URL = Pattern.compile("https?://[^\\s/]\\S*");
    private static final List<String> CHECKS = List.of("ready.port", "ready.http", "ready.command");
    private static final Duration READY_TIMEOUT = Duration.ofMinutes(1);

    @Override
    public String name() {
        return ProvisionerTypes.SERVICE;
    }

    @Override
    public Map<String, Type> arguments() {
        return Map.of(
                "name",
                Type.STRING,
                "command",
                Type.STRING,
                "working_dir",
                Type.STRING,
                "environment",
                Type.map(Type.STRING),
                "restart",
                Type.STRING,
                "sudo",
                Type.BOOL);
    }

    @Override
    public Map<String, Map<String, Type>> blocks() {
        return Map.of(
                "ready",
                Map.of("port", Type.NUMBER, "http", Type.STRING, "command", Type.STRING, "timeout", Type.STRING));
    }

    @Override
    public Set<String> required() {
        return Set.of("name", "command");
    }

    @Override
    public Optional<String> serviceName(Settings settings) {
        return settings.text("name");
    }

    @Override
    public Optional<Action> read(Settings settings, SourceFiles files) {
        Optional<String> name = settings.text("name").filter(NAME.asMatchPredicate());
        if (settings.value("name").isSensitive()) {
            settings.reject(
                    "name", "Invalid service name", "The name must not be sensitive, because plans and lists show it.");
        } else if (name.isEmpty() && isGiven(settings, "name")) {
            settings.reject(
                    "name",
                    "Invalid service name",
                    "A name has up to 64 letters, digits, dots, dashes and underscores, and begins with a letter or a digit.");
        }
        Optional<String> command = settings.text("command").filter(text -> !text.isBlank());
        if (command.isEmpty() && isGiven(settings, "command")) {
            settings.reject("command", "Invalid command", "The command must not be null or empty.");
        }
        Map<String, String> environment = settings.environment(
                "environment",
                VARIABLE.asMatchPredicate(),
                "A variable's name has only letters, digits and underscores, and begins with no digit.");
        String restart = settings.choice("restart", List.of("always", "on-failure", "never"));
        Action.Readiness ready = readiness(settings);
        if (name.isEmpty()
                || command.isEmpty()
                || !settings.areKnown(ProvisionerTypes.argumentsOf(this).keySet())) {
            return Optional.empty();
        }
        return Optional.of(new Action.RunService(
                name.get(), command.get(), settings.text("working_dir").orElse(null), environment, restart, ready));
    }

    private static Action.@Nullable Readiness readiness(Settings settings) {
        if (settings.argument("ready.timeout").isEmpty()
                && CHECKS.stream().allMatch(check -> settings.argument(check).isEmpty())) {
            return null;
        }
        settings.requireExactlyOne(CHECKS);
        Optional<String> url = settings.known("ready.http").map(Value::asString);
        if (url.filter(URL.asMatchPredicate().negate()).isPresent()) {
            settings.reject(
                    "ready.http",
                    "Invalid URL",
                    "It must begin with http:// or https://, and hold no space, but it is "
                            + settings.value("ready.http") + ".");
        }
        if (settings.known("ready.command")
                .filter(command -> command.asString().isBlank())
                .isPresent()) {
            settings.reject("ready.command", "Invalid command", "The command must not be empty.");
        }
        return new Action.Readiness(
                settings.number("ready.port", 1, 65_535).orElse(null),
                url.orElse(null),
                settings.text("ready.command").orElse(null),
                settings.duration("ready.timeout", READY_TIMEOUT));
    }

    private static boolean isGiven(Settings settings, String name) {
        return settings.argument(name).isPresent() && settings.value(name).isKnown();
    }
}
