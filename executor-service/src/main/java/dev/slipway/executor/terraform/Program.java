package dev.slipway.executor.terraform;

import dev.slipway.contracts.tasks.Driver;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.localexec.Invocation;
import dev.slipway.executor.workplace.NativeText;
import dev.slipway.executor.workplace.Workplace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An installed {@code terraform} or {@code tofu}. */
record Program(Path file) {
    private static final String MISSING = "terraform_missing";
    private static final List<String> NAMES = List.of("terraform", "tofu");
    private static final Pattern VERSION = Pattern.compile("(?m)^(?:Terraform|OpenTofu) v(\\S+)");
    private static final String REMEDY = " Slipway downloads neither. Install OpenTofu"
            + " (https://opentofu.org/docs/intro/install/) or Terraform (https://developer.hashicorp.com/terraform/install)"
            + " on the executor's machine, and put it on the PATH or name it with path in driver \"terraform\"."
            + " Or use driver \"slipway\", which needs no program.";

    /** The first that there is, or the first of the wanted version. */
    static Program find(Driver.Terraform driver, Workplace place, Commands commands)
            throws FailureException, StoppedException, InterruptedException, IOException {
        List<Program> installed = installed(driver.path(), place);
        if (installed.isEmpty()) {
            throw new FailureException(
                    MISSING, "There is no terraform or tofu in " + driver.path() + " or on the PATH." + REMEDY);
        }
        if (driver.version() == null) {
            return installed.getFirst();
        }
        List<String> others = new ArrayList<>();
        for (Program program : installed) {
            Matcher found = VERSION.matcher(
                    commands.quietly(program, Map.of(), List.of("version")).text());
            boolean tells = found.find();
            if (tells && found.group(1).equals(driver.version().replaceFirst("^v", ""))) {
                return program;
            }
            others.add(program.file() + (tells ? " is " + found.group(1) : " does not tell its version"));
        }
        throw new FailureException(
                MISSING,
                "driver \"terraform\" has version = \"" + driver.version() + "\", but " + String.join(", and ", others)
                        + ". Change or remove that setting, or get that version of Terraform or OpenTofu." + REMEDY);
    }

    String name() {
        return String.valueOf(file.getFileName());
    }

    /** Changes when the program is replaced. */
    String identity() throws IOException {
        return file.toRealPath() + " " + Files.size(file) + " " + Files.getLastModifiedTime(file);
    }

    private static List<Program> installed(String path, Workplace place) throws FailureException {
        NativeText.check(path, "The driver's path");
        Path named = Path.of(path);
        if (Files.isRegularFile(named)) {
            if (!Files.isExecutable(named)) {
                throw new FailureException(MISSING, "The driver's path, " + path + ", is not an executable file.");
            }
            return List.of(new Program(named));
        }
        return Stream.of(List.of(named), Invocation.searchPath(place))
                .flatMap(directories ->
                        NAMES.stream().flatMap(name -> directories.stream().map(directory -> directory.resolve(name))))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .distinct()
                .map(Program::new)
                .toList();
    }
}
