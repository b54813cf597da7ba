package dev.slipway.executor.terraform;

import dev.slipway.configuration.tasks.RootFiles;
import dev.slipway.contracts.work.RunTerraform;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.Reasons;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import dev.slipway.executor.localexec.Invocation;
import dev.slipway.executor.localexec.RunningCommand;
import dev.slipway.executor.output.Masker;
import dev.slipway.executor.output.StepOutput;
import dev.slipway.executor.step.StepContext;
import dev.slipway.executor.workplace.NativeText;
import dev.slipway.executor.workplace.Workplace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jboss.logging.Logger;

/** Runs the program in the working directory, one command at a time, and stops it so that it can save its state. */
final class Commands {
    /** How long a step that has lost its lease, or its executor, stays with the program that it has interrupted. */
    static final Duration PARTING = Duration.ofSeconds(5);

    /** How long a program has, after a cancellation or the timeout, before it is killed. */
    private static final Duration GRACE = Duration.ofMinutes(1);

    private static final Logger LOG = Logger.getLogger(Commands.class);

    /** An executor's own are passed on, so that its operator decides where providers come from. */
    private static final List<String> INSTALLATION = List.of("TF_CLI_CONFIG_FILE", "TF_PLUGIN_CACHE_DIR");

    /** Those that would mix a trace into the output, or lead to another state. */
    private static final List<String> OVERRULED =
            List.of("TF_LOG", "TF_LOG_CORE", "TF_LOG_PROVIDER", "TF_LOG_PATH", "TF_WORKSPACE", "TF_DATA_DIR");

    private final RunTerraform work;
    private final StepContext context;
    private final Workplace place;
    private final Watch watch;
    private final StepOutput output;
    private final Masker masker;

    Commands(RunTerraform work, StepContext context, Workplace place, Watch watch, StepOutput output) {
        this.work = work;
        this.context = context;
        this.place = place;
        this.watch = watch;
        this.output = output;
        this.masker = new Masker(context.secrets());
    }

    /** Lets a program that an earlier executor left running here come to its end. */
    void awaitPredecessor() throws StoppedException, InterruptedException, IOException {
        Optional<Occupant> found = Occupant.of(place.directory());
        if (found.isEmpty()) {
            return;
        }
        Occupant occupant = found.orElseThrow();
        notice("Waiting for process " + occupant.pid() + ", which an earlier run left working in this directory.");
        try {
            occupant.await(watch);
        } catch (StoppedException e) {
            occupant.interrupt();
            if (!occupant.endsWithin(GRACE)) {
                occupant.kill();
            }
            throw e;
        }
    }

    /** Its output goes to the step's log. */
    Answer aloud(Program program, Map<String, String> variables, List<String> arguments)
            throws FailureException, StoppedException, InterruptedException, IOException {
        notice("Running " + program.file() + " " + String.join(" ", arguments));
        Transcript transcript = new Transcript(line -> {
            if (work.driver().log()) {
                LOG.infof("%s: %s", work.task(), masker.mask(line));
            }
        });
        return run(program, variables, arguments, transcript, (bytes, offset, length) -> {
            transcript.accept(bytes, offset, length);
            output.accept(bytes, offset, length);
        });
    }

    Answer quietly(Program program, Map<String, String> variables, List<String> arguments)
            throws FailureException, StoppedException, InterruptedException, IOException {
        Transcript transcript = new Transcript(line -> {});
        return run(program, variables, arguments, transcript, transcript);
    }

    void notice(String text) {
        context.notice(text);
    }

    void pause(Duration time) throws StoppedException, InterruptedException {
        watch.pauseUntil(Instant.now().plus(time));
    }

    private Answer run(
            Program program,
            Map<String, String> variables,
            List<String> arguments,
            Transcript transcript,
            RunningCommand.Sink sink)
            throws FailureException, StoppedException, InterruptedException, IOException {
        watch.check();
        try (RunningCommand command = start(program, prepare(program, variables, arguments), sink)) {
            int status = follow(command);
            return new Answer(program.name() + " " + arguments.getFirst(), status, masker.mask(transcript.text()));
        }
    }

    private static RunningCommand start(Program program, ProcessBuilder builder, RunningCommand.Sink sink)
            throws FailureException, InterruptedException {
        try {
            return RunningCommand.start(builder, sink);
        } catch (IOException e) {
            throw new FailureException("launch_failed", program.file() + " could not be started: " + Reasons.of(e));
        }
    }

    private int follow(RunningCommand command) throws StoppedException, InterruptedException, IOException {
        Occupant occupant = Occupant.enter(place.directory(), command.handle());
        try {
            return untilStopped(command, occupant);
        } catch (InterruptedException leaving) {
            // Killing it could lose what it has made. If it takes longer, the next run waits for it.
            command.release();
            occupant.interrupt();
            var unused = occupant.endsWithin(PARTING);
            throw leaving;
        }
    }

    private int untilStopped(RunningCommand command, Occupant occupant) throws StoppedException, InterruptedException {
        try {
            watch.await(command.exit(), Instant.MAX);
            return command.finish();
        } catch (StoppedException e) {
            occupant.interrupt();
            if (!occupant.endsWithin(GRACE)) {
                notice("The program has not stopped within " + GRACE.toSeconds()
                        + " s, and is being killed. Its state may lack its last changes.");
            }
            command.stop();
            command.finish();
            throw e;
        }
    }

    private ProcessBuilder prepare(Program program, Map<String, String> variables, List<String> arguments)
            throws FailureException, IOException {
        List<String> words = new ArrayList<>(List.of(program.file().toString()));
        words.addAll(arguments);
        for (String word : words) {
            NativeText.check(word, "The task's name");
        }
        Map<String, String> own = new HashMap<>();
        INSTALLATION.forEach(name -> context.surroundings().variable(name).ifPresent(value -> own.put(name, value)));
        own.putAll(work.driver().environment());
        own.putAll(work.environment());
        own.putAll(Map.of("CHECKPOINT_DISABLE", "1", "TF_IN_AUTOMATION", "1", "TF_INPUT", "0"));
        ProcessBuilder builder = Invocation.prepare(words, place.directory(), place, own);
        builder.environment().keySet().removeAll(OVERRULED);
        builder.environment().putAll(variables);
        if (work.driver().persistLog()) {
            builder.environment()
                    .putAll(Map.of("TF_LOG", "TRACE", "TF_LOG_PATH", traceFile().toString()));
        }
        return builder;
    }

    /** The program would create it for all to read. */
    private Path traceFile() throws IOException {
        Path file = place.directory().resolve("terraform.log");
        if (!Files.exists(file)) {
            RootFiles.replace(file, "");
        }
        return file;
    }
}
