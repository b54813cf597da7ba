package dev.slipway.executor.ssh.journal;

import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import dev.slipway.executor.ssh.login.Seat;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Sends a step's files to a host, and then starts the step.
 *
 * <p>Requests are gathered, so that a small step takes one round trip. Once the host has turned the step away, the
 * remaining calls do nothing.
 */
public final class Staging {
    /** Where {@code printf} is a program, a file written as its format must fit in one argument. */
    private static final int LARGEST_INLINE_FILE = 1 << 14;

    private static final int LARGEST_DIRECT_REQUEST = 1 << 14;
    private static final int LARGEST_GATHERING = 1 << 18;
    private static final int WRITE_SIZE = 1 << 18;

    /** What came of the staging. */
    public sealed interface Outcome {
        enum Settled implements Outcome {
            LAUNCHED,
            /** The step has a marker already. */
            TAKEN,
            /** An earlier step changed what a login reads. Nothing was started. */
            STALE_LOGIN
        }

        /** Nothing was started. */
        record Failed(String cause) implements Outcome {}
    }

    private final Seat seat;
    private final Shell shell;
    private final Watch watch;
    private final Runnable beforeLaunch;
    private final Remarks remarks = new Remarks();
    private final StringBuilder gathered = new StringBuilder();
    private String opening;
    private @Nullable Outcome outcome;

    /** {@code beforeLaunch}: is called at the last moment when it is certain that nothing has started. */
    public Staging(Seat seat, Shell shell, String step, Watch watch, Runnable beforeLaunch) {
        this.seat = seat;
        this.shell = shell;
        this.watch = watch;
        this.beforeLaunch = beforeLaunch;
        this.opening = "sw_begin " + ShellText.quote(step) + (shell.use() ? " check\n" : " ''\n");
    }

    /** Adds a call of one of the staging functions in {@code session.sh} or {@code upload.sh}. */
    public void request(String request) throws IOException, StoppedException, InterruptedException {
        if (outcome == null) {
            gathered.append(request).append('\n');
            if (gathered.length() > LARGEST_GATHERING) {
                sendInBulk();
            }
        }
    }

    /** Writes a file, whose name is the staging's own followed by the suffix. */
    public void file(String suffix, Payload payload) throws IOException, StoppedException, InterruptedException {
        if (outcome != null) {
            return;
        }
        if (payload.size() > LARGEST_INLINE_FILE) {
            transfer(takeGathered() + "sw_receive " + ShellText.quote(suffix) + " " + payload.size(), payload);
            return;
        }
        try (InputStream content = payload.content().get()) {
            request("sw_put " + ShellText.quote(suffix) + " " + ShellText.format(content.readAllBytes()));
        }
    }

    /** Makes a request that the host answers with facts. Empty once the host has turned the step away. */
    public Optional<List<String>> ask(String request) throws IOException, StoppedException, InterruptedException {
        String before = takeGathered();
        if (outcome == null) {
            Answer answer = shell.ask(before + request, remarks, watch);
            if (answer.is("facts")) {
                return Optional.of(answer.facts());
            }
            outcome = outcome(answer);
        }
        return Optional.empty();
    }

    /** For a job that sends its files over a channel of its own. */
    public Seat seat() {
        return seat;
    }

    public Watch watch() {
        return watch;
    }

    public Outcome launch(String request) throws IOException, StoppedException, InterruptedException {
        String before = takeGathered();
        if (outcome == null) {
            watch.check();
            beforeLaunch.run();
            outcome = outcome(shell.ask(before + request, remarks, watch));
        }
        return outcome;
    }

    private String takeGathered() throws IOException, StoppedException, InterruptedException {
        if (gathered.length() > LARGEST_DIRECT_REQUEST) {
            sendInBulk();
        }
        String requests = opening + gathered;
        opening = "";
        gathered.setLength(0);
        return requests;
    }

    private void sendInBulk() throws IOException, StoppedException, InterruptedException {
        byte[] requests = Shell.whole(gathered.toString());
        gathered.setLength(0);
        transfer(takeGathered() + "sw_bulk " + requests.length, Payload.of(requests));
    }

    private void transfer(String request, Payload payload) throws IOException, StoppedException, InterruptedException {
        if (outcome != null) {
            return;
        }
        Answer answer = shell.ask(request, remarks, watch);
        if (answer.is("ready")) {
            answer = send(payload);
        }
        if (!answer.is("received")) {
            outcome = outcome(answer);
        }
    }

    private Answer send(Payload payload) throws IOException, StoppedException, InterruptedException {
        byte[] buffer = new byte[Math.clamp(payload.size(), 1, WRITE_SIZE)];
        try (InputStream content = payload.content().get()) {
            for (int length; (length = content.readNBytes(buffer, 0, buffer.length)) > 0; ) {
                shell.write(buffer, length, watch);
            }
        } catch (IOException e) {
            // A shell whose disk is full says so, and leaves.
            return shell.lastWords(remarks, watch)
                    .filter(answer -> answer.is("failed"))
                    .orElseThrow(() -> e);
        }
        return shell.answer(remarks, watch);
    }

    private Outcome outcome(Answer answer) throws IOException {
        return switch (answer.word()) {
            case "launched" -> Outcome.Settled.LAUNCHED;
            case "taken" -> Outcome.Settled.TAKEN;
            case "stale" -> Outcome.Settled.STALE_LOGIN;
            case "failed" -> new Outcome.Failed(remarks.text().replaceFirst("^/bin/sh: (line )?(\\d+: )?", ""));
            default -> throw answer.unexpected();
        };
    }
}
