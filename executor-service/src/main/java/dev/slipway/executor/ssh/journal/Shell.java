package dev.slipway.executor.ssh.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import dev.slipway.executor.ssh.login.Command;
import dev.slipway.executor.ssh.login.RefusedException;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeoutException;

/** A {@code sh} on a host that takes one request at a time. After any exception it is fit only to be closed. */
public final class Shell implements AutoCloseable {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Command command;
    private final AnswerScanner scanner;
    private final Map<String, Entry> bells = new HashMap<>();
    private final String token;
    private boolean used;
    private boolean posix;

    /**
     * What a shell says of its login.
     *
     * @param loginFiles a fingerprint of the files that a login reads
     */
    public record Greeting(String bootId, int umask, String loginFiles) {}

    public Shell(Command command) {
        this.command = command;
        this.token = HexFormat.of().toHexDigits(RANDOM.nextLong());
        this.scanner = new AnswerScanner(token);
    }

    /** Must come first. Whatever the login's start-up files print is passed over. */
    public Greeting greet(Dialect dialect, Watch watch, Instant limit)
            throws IOException, FailureException, TimeoutException, StoppedException, InterruptedException {
        return greet(dialect, "", watch, limit);
    }

    /** Greets the shell that sudo has put in this one's place. */
    Greeting greetAsRoot(Watch watch, Instant limit)
            throws IOException, FailureException, TimeoutException, StoppedException, InterruptedException {
        return greet(new PosixDialect(), " elevated", watch, limit);
    }

    private Greeting greet(Dialect dialect, String manner, Watch watch, Instant limit)
            throws IOException, FailureException, TimeoutException, StoppedException, InterruptedException {
        Remarks remarks = new Remarks();
        Answer answer;
        posix = dialect instanceof PosixDialect;
        try {
            byte[] opening = dialect.opening(token);
            command.write(opening, opening.length, watch);
            send("sw_hello " + LocalDate.now(ZoneOffset.UTC) + manner, watch);
            answer = next(remarks, watch, limit).orElseThrow(TimeoutException::new);
        } catch (IOException e) {
            lastWords(remarks, watch);
            String said = Remarks.oneLine(remarks.text() + " " + command.complaint());
            throw said.isEmpty() ? e : new RefusedException("shell_unavailable", "the login gave no shell: " + said);
        }
        if (!answer.is("hello")) {
            throw new FailureException(
                    "journal_unwritable", "The host cannot keep a journal in ~/.slipway: " + remarks.text());
        }
        int umask = (int) answer.number(1, 8);
        return new Greeting(answer.fact(0), umask, String.join(" ", answer.facts()));
    }

    public boolean isOpen() {
        return command.isOpen();
    }

    /** Whether it takes the requests that only such a host has. */
    boolean isPosix() {
        return posix;
    }

    /** Returns whether an earlier step has had this shell. */
    boolean use() {
        boolean before = used;
        used = true;
        return before;
    }

    Answer ask(String request, Sink sink, Watch watch) throws IOException, StoppedException, InterruptedException {
        send(request, watch);
        return answer(sink, watch);
    }

    Answer answer(Sink sink, Watch watch) throws IOException, StoppedException, InterruptedException {
        while (true) {
            Optional<Answer> answer = next(sink, watch, Instant.MAX);
            if (answer.isPresent() && !answer.get().is("bell")) {
                return answer.get();
            }
        }
    }

    /** Waits for a step's wrapper to say that it has ended. Only the shell that launched it is told. */
    Optional<Entry> awaitBell(String step, Sink sink, Watch watch, Instant limit)
            throws IOException, StoppedException, InterruptedException {
        while (!bells.containsKey(step)) {
            Optional<Answer> answer = next(sink, watch, limit);
            if (answer.isEmpty()) {
                break;
            }
            if (!answer.get().is("bell")) {
                throw answer.get().unexpected();
            }
        }
        return Optional.ofNullable(bells.remove(step));
    }

    void write(byte[] bytes, int length, Watch watch) throws IOException, StoppedException, InterruptedException {
        command.write(bytes, length, watch);
    }

    /** What the shell sent before it went, once a write has failed. */
    Optional<Answer> lastWords(Sink sink, Watch watch) throws StoppedException, InterruptedException {
        try {
            return next(sink, watch, Instant.now().plusSeconds(2));
        } catch (IOException nothingMore) {
            return Optional.empty();
        }
    }

    /** The braces make a request that a lost connection has cut short a syntax error, and not a shorter request. */
    static byte[] whole(String request) {
        return ("{ " + request + "\n}\n").getBytes(UTF_8);
    }

    private void send(String request, Watch watch) throws IOException, StoppedException, InterruptedException {
        byte[] bytes = whole(request);
        command.write(bytes, bytes.length, watch);
    }

    Optional<Answer> next(Sink sink, Watch watch, Instant limit)
            throws IOException, StoppedException, InterruptedException {
        Optional<Answer> answer = scanner.next(sink);
        while (answer.isEmpty() && Instant.now().isBefore(limit)) {
            byte[] bytes = command.read(watch, limit);
            if (bytes != null) {
                scanner.add(bytes);
                answer = scanner.next(sink);
            }
        }
        if (answer.isPresent() && answer.get().is("bell")) {
            bells.put(answer.get().fact(0), new Entry(answer.get().facts()));
        }
        return answer;
    }

    @Override
    public void close() {
        command.close();
    }
}
