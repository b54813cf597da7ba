package dev.slipway.configuration.provisioners;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** {@code provisioner "remote-exec"} */
final class RemoteExecProvisioner implements ProvisionerType {
    @Override
    public String name() {
        return "remote-exec";
    }

    @Override
    public Map<String, Type> arguments() {
        return Map.of(
                "inline",
                Type.list(Type.STRING),
                "script",
                Type.STRING,
                "scripts",
                Type.list(Type.STRING),
                "sudo",
                Type.BOOL,
                "pty",
                Type.BOOL,
                "fail_fast",
                Type.BOOL);
    }

    @Override
    public Set<String> required() {
        return Set.of();
    }

    @Override
    public Optional<Action> read(Settings settings, SourceFiles files) {
        settings.requireExactlyOne(List.of("inline", "script", "scripts"));
        Optional<Action> inline = readEach(
                        settings, "inline", (command, range) -> Optional.of(command.asString() + "\n"))
                .map(lines -> new Action.RunInline(String.join("", lines)));
        Optional<Action> script = settings.known("script")
                .flatMap(path -> files.script(path, settings.rangeOf("script"), settings))
                .map(path -> new Action.RunFiles(List.of(path), files.live()));
        Optional<Action> scripts = readEach(settings, "scripts", (path, range) -> files.script(path, range, settings))
                .map(paths -> new Action.RunFiles(paths, files.live()));
        return inline.or(() -> script).or(() -> scripts);
    }

    private static Optional<List<String>> readEach(
            Settings settings, String name, BiFunction<Value, SourceRange, Optional<String>> reader) {
        return settings.known(name).flatMap(list -> {
            List<String> results = new ArrayList<>();
            for (int index = 0; index < list.elements().size(); index++) {
                Value element = list.element(index);
                if (!element.isKnown()) {
                    continue;
                }
                SourceRange range = settings.rangeOf(name, index);
                if (element.isNull() || element.asString().isEmpty()) {
                    settings.report(Diagnostic.error(
                            "Invalid element in " + name,
                            name + "[" + index + "] is " + (element.isNull() ? "null" : "empty")
                                    + ". compact() removes such elements from a list.",
                            range));
                } else {
                    reader.apply(element, range).ifPresent(results::add);
                }
            }
            return results.size() == list.elements().size() ? Optional.of(results) : Optional.empty();
        });
    }
}
