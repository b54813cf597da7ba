package dev.slipway.configuration.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.slipway.contracts.bundle.Modes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;

/** The generated files of a task's working directory, with the names and modes that Consul-Terraform-Sync gives them. */
public final class RootFiles {
    public static final String MAIN = "main.tf";
    static final String VARIABLES = "variables.tf";
    static final String MODULE_VARIABLES = "variables.module.tf";
    static final String INPUT_VALUES = "terraform.tfvars";
    static final String PROVIDER_VALUES = "providers.auto.tfvars";
    static final String MODULE_VALUES = "variables.auto.tfvars";

    /** Takes the backend's place for as long as a plan with no state lasts. */
    public static final String EMPTY_BACKEND = "slipway_plan_override.tf";

    private static final List<String> GENERATED = List.of(
            MAIN,
            VARIABLES,
            MODULE_VARIABLES,
            INPUT_VALUES,
            PROVIDER_VALUES,
            MODULE_VALUES,
            EMPTY_BACKEND,
            "terraform.tfvars.tmpl");

    private RootFiles() {}

    /** Creates the directory if need be, writes the files, and removes what another driver or an earlier task generated. */
    public static void write(Path directory, Map<String, String> files) throws IOException {
        createDirectory(directory);
        for (String name : GENERATED) {
            String content = files.get(name);
            if (content == null) {
                Files.deleteIfExists(directory.resolve(name));
            } else {
                replace(directory.resolve(name), content);
            }
        }
    }

    /** One that exists keeps its mode. */
    public static void createDirectory(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            Files.createDirectories(directory, PosixFilePermissions.asFileAttribute(Modes.permissions(0750)));
        }
    }

    /** No reader sees half of the file, or sees it with a wider mode. */
    public static void replace(Path file, String content) throws IOException {
        Path draft = file.resolveSibling("." + file.getFileName() + ".new");
        Files.deleteIfExists(draft);
        Files.createFile(draft, PosixFilePermissions.asFileAttribute(Modes.permissions(0600)));
        Files.write(draft, content.getBytes(UTF_8));
        Files.setPosixFilePermissions(draft, Modes.permissions(0640));
        Files.move(draft, file, ATOMIC_MOVE);
    }
}
