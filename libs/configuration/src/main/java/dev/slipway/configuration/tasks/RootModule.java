package dev.slipway.configuration.tasks;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.tasks.Driver;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.contracts.tasks.TaskSource;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The configuration that calls a task's module, under either driver. The call is named after the task, which gives its
 * resources the addresses that they have in a state of Consul-Terraform-Sync. {@link RootFiles} puts it on disk.
 */
public final class RootModule {
    private static final String HEADER = "# Slipway writes this file for a task, and overwrites any edit.\n";

    private RootModule() {}

    /** The configuration files by name. They hold no values but the backend's. */
    public static Map<String, String> files(TaskSource task, TaskSetup setup, String moduleSource) {
        List<RootProvider> providers = RootProvider.of(task, setup);
        StringBuilder main = new StringBuilder(HEADER).append(settings(setup.driver(), providers));
        providers.forEach(provider -> main.append('\n').append(provider.block()));
        main.append('\n').append(call(task, moduleSource));

        StringBuilder variables = new StringBuilder(HEADER);
        InputVariable.of(task).forEach(input -> variables.append(variable(input.variable(), "type = " + input.type())));
        String secrecy = marksSecrets(setup.driver()) ? "\n  sensitive = true" : "";
        providers.forEach(provider -> variables.append(variable(provider.variable(), "default = null" + secrecy)));

        Map<String, String> files = new TreeMap<>();
        files.put(RootFiles.MAIN, main.toString());
        files.put(RootFiles.VARIABLES, variables.toString());
        if (!ownVariables(task).isEmpty()) {
            StringBuilder own = new StringBuilder(HEADER);
            ownVariables(task).forEach(name -> own.append(variable(name, "default = null")));
            files.put(RootFiles.MODULE_VARIABLES, own.toString());
        }
        return files;
    }

    /** The files that give those variables their values, for the Terraform driver. */
    public static Map<String, String> valueFiles(
            Map<String, JsonNode> inputs, Map<String, JsonNode> providers, Map<String, JsonNode> variables) {
        Map<String, String> files = new TreeMap<>();
        files.put(RootFiles.INPUT_VALUES, HEADER + Literals.assignments(inputs, ""));
        files.put(RootFiles.PROVIDER_VALUES, HEADER + Literals.assignments(providers, ""));
        if (!variables.isEmpty()) {
            files.put(RootFiles.MODULE_VALUES, HEADER + Literals.assignments(variables, ""));
        }
        return files;
    }

    /** The module's {@code source}. A local one is absolute, or else {@code relative} to the working directory. */
    public static String source(TaskSource task, boolean relative) {
        String module = task.placement().moduleDirectory();
        if (module == null || !relative) {
            return requireNonNullElse(module, task.spec().module());
        }
        Path path = Path.of(task.placement().directory()).relativize(Path.of(module));
        return path.startsWith("..") ? path + (path.endsWith("..") ? "/" : "") : "./" + path;
    }

    static SortedSet<String> ownVariables(TaskSource task) {
        Map<String, String> variables = task.spec().variables();
        return variables == null ? new TreeSet<>() : new TreeSet<>(variables.keySet());
    }

    private static String settings(Driver driver, List<RootProvider> providers) {
        Map<String, JsonNode> required = new HashMap<>(driver.requiredProviders());
        required.keySet()
                .retainAll(providers.stream()
                        .map(provider -> provider.settings().name())
                        .toList());
        Driver.Terraform program = driver.terraform();
        String body = (required.isEmpty() ? "" : nested("required_providers", required))
                + (program == null
                        ? ""
                        : nested("backend " + Literals.quote(program.backend()), program.backendArguments()));
        return body.isEmpty() ? "" : "\nterraform {\n" + body + "}\n";
    }

    private static String nested(String header, Map<String, JsonNode> arguments) {
        return "  " + header + " {\n" + Literals.assignments(arguments, "    ") + "  }\n";
    }

    private static String call(TaskSource task, String source) {
        StringBuilder out =
                new StringBuilder("module " + Literals.quote(task.spec().name()) + " {\n");
        out.append("  source = " + Literals.quote(source) + "\n");
        String version = requireNonNullElse(task.spec().version(), "");
        if (!version.isEmpty()) {
            out.append("  version = " + Literals.quote(version) + "\n");
        }
        out.append('\n');
        InputVariable.of(task).forEach(input -> out.append(passed(input.variable())));
        ownVariables(task).forEach(name -> out.append(passed(name)));
        return out.append("}\n").toString();
    }

    private static String passed(String variable) {
        return "  " + Literals.name(variable) + " = " + RootProvider.member("var", variable) + "\n";
    }

    private static String variable(String name, String body) {
        return "\nvariable " + Literals.quote(name) + " {\n  " + body + "\n}\n";
    }

    /** Slipway's providers know which of their arguments are secret, and Terraform 0.13 has no {@code sensitive}. */
    private static boolean marksSecrets(Driver driver) {
        Driver.Terraform program = driver.terraform();
        return program != null && !requireNonNullElse(program.version(), "").startsWith("0.13.");
    }
}
