package dev.slipway.cli;

import dev.slipway.cli.client.ApiException;
import dev.slipway.cli.report.ProblemReport;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.NativeText;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Styles;
import dev.slipway.cli.shell.Words;
import dev.slipway.cli.tasks.ExitStatus;
import dev.slipway.contracts.ClassArchive;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** The {@code slipway} command. */
public final class Main {
    private static final Set<String> HELP = Set.of("help", "-help", "--help", "-h");
    private static final Set<String> VERSION = Set.of("-version", "--version", "-v");

    /** Consul-Terraform-Sync takes these with no command before them. */
    private static final Pattern START_FLAG =
            Pattern.compile("(?s)--?(config-file|config-dir|once|inspect|inspect-task)(=.*)?");

    private final Shell shell;

    private Main(Shell shell) {
        this.shell = shell;
    }

    public static void main(String[] args) {
        Preloading.begin(List.of(args));
        int exitCode = execute(args);
        if (exitCode == 0 && Stream.of(args).noneMatch(HELP::contains)) {
            ClassArchive.save();
        }
        System.exit(exitCode);
    }

    /** Runs one command in this process, and returns its exit code. */
    public static int execute(String... args) {
        return execute(Shell.system(), List.of(args));
    }

    static int execute(Shell shell, List<String> arguments) {
        if (!arguments.isEmpty() && START_FLAG.matcher(arguments.getFirst()).matches()) {
            shell.err()
                    .println(
                            "Warning: leaving the command out is deprecated. Write \"slipway start\" before the flags.");
            return execute(
                    shell, Stream.concat(Stream.of("start"), arguments.stream()).toList());
        }
        Main main = new Main(shell);
        try {
            return main.dispatch(arguments);
        } catch (Exception | StackOverflowError | OutOfMemoryError failure) {
            main.report(failure, arguments);
            return hasTaskStatuses(arguments) ? ExitStatus.of(failure).code() : 1;
        } finally {
            shell.err().status(List.of());
            shell.err().flush();
            shell.out().flush();
        }
    }

    private int dispatch(List<String> arguments) throws Exception {
        if (arguments.isEmpty()) {
            shell.err().print(overview());
            return 1;
        }
        int words = Commands.wordsInName(arguments);
        String name = String.join(" ", arguments.subList(0, words));
        List<String> rest = arguments.subList(words, arguments.size());
        if (HELP.contains(name)) {
            shell.print(
                    rest.isEmpty()
                            ? overview()
                            : usage(commandLine(String.join(" ", rest.subList(0, Commands.wordsInName(rest))))));
            return 0;
        }
        arguments.forEach(argument -> NativeText.requireIntact(argument, "An argument"));
        CommandLine line = commandLine(VERSION.contains(name) ? "version" : name);
        try {
            parse(line, rest);
        } catch (CommandException badFlags) {
            report(badFlags, arguments);
            return hasTaskStatuses(arguments) ? ExitStatus.BAD_FLAGS.code() : 1;
        }
        if (line.isUsageHelpRequested()) {
            shell.print(usage(line));
            return 0;
        }
        int exitCode = run(line.getCommand());
        // The reader of a log may leave early, as "head" does.

        if (shell.out().checkError() && !name.equals("logs")) {
            throw new CommandException("The result could not be written to standard output.");
        }
        return exitCode;
    }

    private static boolean hasTaskStatuses(List<String> arguments) {
        return !arguments.isEmpty() && Set.of("start", "task").contains(arguments.getFirst());
    }

    private static int run(Object command) throws Exception {
        if (command instanceof Callable<?> callable) {
            return (Integer) callable.call();
        }
        ((Runnable) command).run();
        return 0;
    }

    private CommandLine commandLine(String name) {
        CommandLine line = new CommandLine(Commands.create(name, shell))
                .setPosixClusteredShortOptionsAllowed(false)
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .registerConverter(Boolean.class, Flags::truth)
                .registerConverter(boolean.class, Flags::truth);
        line.getCommandSpec()
                .addOption(OptionSpec.builder("-help", "-h")
                        .usageHelp(true)
                        .hidden(true)
                        .build());
        return line;
    }

    private static void parse(CommandLine line, List<String> arguments) {
        String advice = " See \"slipway " + line.getCommandName() + " -help\".";
        try {
            line.parseArgs(Flags.normalise(line.getCommandSpec(), arguments).toArray(String[]::new));
        } catch (CommandLine.UnmatchedArgumentException e) {
            // They are not quoted back: a secret with a space in it ends up here when its quotes are forgotten.
            throw new CommandException(
                    line.getCommandName() + " was given "
                            + Words.count(e.getUnmatched().size(), "argument") + " too many." + advice,
                    e);
        } catch (CommandLine.ParameterException e) {
            throw new CommandException(e.getMessage() + "." + advice, e);
        }
    }

    private static String usage(CommandLine line) {
        line.getCommandSpec()
                .usageMessage()
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .width(100)
                .synopsisHeading("Usage: slipway ");
        return line.getUsageMessage(CommandLine.Help.Ansi.OFF);
    }

    private String overview() {
        StringBuilder text = new StringBuilder("Usage: slipway COMMAND [FLAGS] [ARGUMENT]\n\n");
        for (String name : Commands.NAMES) {
            String[] description = Commands.create(name, shell)
                    .getClass()
                    .getAnnotation(CommandLine.Command.class)
                    .description();
            text.append("  ")
                    .append(Printable.pad(name, 10))
                    .append(description[0])
                    .append('\n');
        }
        return text + "\n\"slipway COMMAND -help\" lists a command's flags.\n";
    }

    private void report(Throwable failure, List<String> arguments) {
        boolean noColor = arguments.contains("-no-color") || arguments.contains("--no-color");
        ProblemReport report =
                ProblemReport.withoutSources(Styles.of(shell, noColor).err());
        shell.err()
                .print(
                        switch (failure) {
                            case ApiException refusal -> report.error(refusal.error());
                            case DiagnosticException mistakes -> report.diagnostics(mistakes.diagnostics());
                            case CommandException known -> report.message(String.valueOf(known.getMessage()));
                            case OutOfMemoryError full -> report.message("The CLI ran out of memory.");
                            default ->
                                report.message("The CLI failed unexpectedly: "
                                        + Objects.requireNonNullElse(
                                                failure.getMessage(),
                                                failure.getClass().getSimpleName())
                                        + "\nSet SLIPWAY_DEBUG=1 for the details.");
                        });
        if (shell.variable("SLIPWAY_DEBUG").isPresent()) {
            failure.printStackTrace(shell.err());
        }
    }
}
