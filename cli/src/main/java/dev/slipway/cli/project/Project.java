package dev.slipway.cli.project;

import dev.slipway.cli.bundle.BundleContents;
import dev.slipway.cli.bundle.BundleLimits;
import dev.slipway.cli.bundle.DiskTree;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.NativeText;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Words;
import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.Limits;
import dev.slipway.configuration.blocks.Variable;
import dev.slipway.configuration.evaluation.Phase;
import dev.slipway.configuration.evaluation.Rehearsal;
import dev.slipway.configuration.evaluation.Variables;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.legacy.OlderForm;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.variables.CommandLineVariables;
import dev.slipway.contracts.api.Caller;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.value.Value;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A configuration on the disk. Checking it also finds the files that it names. */
public final class Project {
    private final Shell shell;
    private final Path directory;
    private final DiskTree tree;
    private final Workspace workspace;
    private final Configuration.Loaded loaded;

    /** What a check found, and the variables that it used. */
    public record Checked(Map<String, Value> variables, List<Diagnostic> diagnostics) {
        public boolean hasErrors() {
            return Diagnostic.hasErrors(diagnostics);
        }

        @Override
        public String toString() {
            return "Checked" + variables.keySet();
        }
    }

    /** A rehearsal, and those of its diagnostics that came from reading the files and the variables. */
    public record Rehearsed(Rehearsal.Result result, List<Diagnostic> ofInput) {}

    public Project(Shell shell, Path directory) {
        this(shell, directory, directory);
    }

    /** A configuration that belongs in {@code directory}, and whose own files are read from {@code standIn}. */
    public Project(Shell shell, Path directory, Path standIn) {
        this.shell = shell;
        this.directory = directory;
        this.tree = new DiskTree(standIn, BundleLimits.of(shell));
        this.workspace = new Workspace(
                tree, directory.toString(), shell.home().normalize().toString());
        this.loaded = Configuration.load(workspace, Limits.DEFAULT);
    }

    /** The directory that an argument names, without links, so that {@code ..} means what it does to the system. */
    public static Path directory(Shell shell, String argument) {
        // A Path has already turned what it could not decode into question marks, and the property has not.
        NativeText.requireIntact(System.getProperty("user.dir"), "The name of the working directory");
        try {
            Path directory = shell.directory().resolve(argument).toRealPath();
            NativeText.requireIntact(directory.toString(), "The name of the directory " + argument);
            if (!Files.isDirectory(directory)) {
                throw new CommandException(argument + " is a file. Give the directory that holds the .tf files.");
            }
            return directory;
        } catch (IOException e) {
            throw new CommandException("Cannot use the directory " + argument + ": " + Words.reason(e) + ".", e);
        }
    }

    /** Whether the directory holds anything that is, or is meant as, a configuration file. */
    public boolean hasFiles() {
        return tree.children("").stream().anyMatch(entry -> entry.path().matches("(?s).*\\.(tf|tofu)(\\.json)?"));
    }

    /** For {@code validate}: a variable may lack a value. */
    public Checked validate(List<VariableSource> sources) {
        return check(variables(sources).result(), Variables.Missing.UNKNOWN);
    }

    /** For {@code console}, which evaluates more in the result. */
    public Rehearsed rehearse(List<VariableSource> sources, Phase phase) {
        CommandLineVariables.Result given = variables(sources).result();
        return new Rehearsed(
                Rehearsal.of(loaded, workspace, given.values(), Variables.Missing.UNKNOWN, phase),
                Stream.concat(loaded.diagnostics().stream(), given.diagnostics().stream())
                        .toList());
    }

    /** For a run. {@code ask} may supply a required variable that has no value. */
    public Checked prepare(List<VariableSource> sources, Function<Variable, Optional<String>> ask) {
        CommandLineVariables variables = variables(sources);
        CommandLineVariables.Result given = variables.result();
        if (loaded.hasErrors()
                || Diagnostic.hasErrors(given.diagnostics())
                || given.missing().isEmpty()) {
            return check(given, Variables.Missing.REFUSED);
        }
        for (Variable variable : given.missing()) {
            Optional<String> answer = ask.apply(variable);
            if (answer.isEmpty()) {
                break;
            }
            variables.addText(variable.name(), answer.get());
        }
        return check(variables.result(), Variables.Missing.REFUSED);
    }

    /**
     * For a destroy, which follows the state. It needs no variable, and a file that is gone or a condition that fails
     * must not stop it. The rehearsal only finds the outside files of destroy-time provisioners.
     */
    public Checked prepareDestroy(List<VariableSource> sources) {
        CommandLineVariables.Result given = variables(sources).result();
        var unused = check(given, Variables.Missing.UNKNOWN);
        Problems problems = new Problems();
        problems.addAll(loaded.diagnostics());
        problems.addAll(given.diagnostics());
        return new Checked(given.values(), problems.toList());
    }

    /**
     * For a resume. A variable that is not given has the failed run's value, which only the server knows, so it is
     * checked as unknown. It is likely to be its default, though, so the files that this names are looked up too.
     */
    public Checked prepareResume(List<VariableSource> sources) {
        CommandLineVariables.Result given = variables(sources).result();
        Map<String, Value> values = new HashMap<>(given.values());
        loaded.configuration().variables().keySet().forEach(name -> values.putIfAbsent(name, Value.unknown()));
        if (values.size() > given.values().size()) {
            var unused = check(given, Variables.Missing.UNKNOWN);
        }
        CommandLineVariables.Result open = new CommandLineVariables.Result(values, List.of(), given.diagnostics());
        return new Checked(
                given.values(), check(open, Variables.Missing.UNKNOWN).diagnostics());
    }

    /** For a task, whose other variables only the server knows. Its runs report the mistakes. */
    public void findFiles(Map<String, Value> known) {
        Map<String, Value> values = new HashMap<>(known);
        loaded.configuration().variables().keySet().forEach(name -> values.putIfAbsent(name, Value.unknown()));
        var unused = check(new CommandLineVariables.Result(values, List.of(), List.of()), Variables.Missing.UNKNOWN);
    }

    /** Call it after a check, which finds the files outside the directory. */
    public BundleContents contents() {
        return tree.contents();
    }

    public Caller caller(Map<String, String> environment) {
        return new Caller(directory.toString(), shell.home().normalize().toString(), environment);
    }

    /** The text of a configuration file. Variable files are left out, since they hold secrets. */
    public Optional<String> source(String file) {
        return Optional.ofNullable(loaded.configuration().sources().get(file));
    }

    private Checked check(CommandLineVariables.Result given, Variables.Missing missing) {
        // A variable whose value was malformed is not also missing.
        Variables.Missing treatment = Diagnostic.hasErrors(given.diagnostics()) ? Variables.Missing.UNKNOWN : missing;
        Problems problems = new Problems();
        problems.addAll(given.diagnostics());
        problems.addAll(Rehearsal.of(loaded, workspace, given.values(), treatment, Instant.now())
                .diagnostics());
        return new Checked(given.values(), OlderForm.summarize(problems.toList()));
    }

    private CommandLineVariables variables(List<VariableSource> sources) {
        for (String name : loaded.configuration().variables().keySet()) {
            NativeText.requireIntact(shell.environment().getOrDefault("TF_VAR_" + name, ""), "TF_VAR_" + name);
        }
        CommandLineVariables variables =
                new CommandLineVariables(loaded.configuration(), workspace, shell.environment());
        for (VariableSource source : sources) {
            switch (source) {
                case VariableSource.Pair pair -> variables.addOption(pair.text());
                case VariableSource.File file -> variables.addFile(file.name(), read(file.name()));
            }
        }
        return variables;
    }

    /** Reads a stream, since the file may be a pipe, as in {@code -var-file <(command)}. */
    private byte[] read(String name) {
        try (InputStream in = Files.newInputStream(shell.directory().resolve(name))) {
            return in.readNBytes((int) Limits.DEFAULT.fileBytes() + 1);
        } catch (IOException e) {
            throw new CommandException("Cannot read the variable file " + name + ": " + Words.reason(e) + ".", e);
        }
    }
}
