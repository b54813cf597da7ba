package dev.slipway.configuration.provisioners;

import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** {@code provisioner "local-exec"} */
final class LocalExecProvisioner implements ProvisionerType {
    private static final Map<String, Type> ARGUMENTS = Map.of(
            "command", Type.STRING,
            "interpreter", Type.list(Type.STRING),
            "working_dir", Type.STRING,
            "environment", Type.map(Type.STRING),
            "quiet", Type.BOOL);

    @Override
    public String name() {
        return ProvisionerTypes.LOCAL_EXEC;
    }

    @Override
    public Map<String, Type> arguments() {
        return ARGUMENTS;
    }

    @Override
    public Set<String> required() {
        return Set.of("command");
    }

    @Override
    public boolean needsConnection() {
        return false;
    }

    @Override
    public Optional<Action> read(Settings settings, SourceFiles files) {
        Optional<String> command = settings.text("command");
        if (command.isEmpty()
                && settings.argument("command").isPresent()
                && settings.value("command").isKnown()) {
            settings.reject("command", "Invalid command", "The command must not be null or empty.");
        }
        Map<String, String> environment = settings.environment(
                "environment",
                name -> !name.isEmpty() && !name.contains("="),
                "A variable's name must not be empty, or contain \"=\".");
        if (!settings.areKnown(ARGUMENTS.keySet())) {
            return Optional.empty();
        }
        return command.map(text -> new Action.RunLocal(
                text,
                interpreter(settings),
                settings.text("working_dir").orElse(null),
                environment,
                settings.flag("quiet").orElse(false)));
    }

    /** As in Terraform, a null element is left out. */
    private static List<String> interpreter(Settings settings) {
        return settings.known("interpreter").map(Value::elements).orElse(List.of()).stream()
                .filter(word -> !word.isNull())
                .map(Value::asString)
                .toList();
    }
}
