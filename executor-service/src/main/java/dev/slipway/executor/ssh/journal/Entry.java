package dev.slipway.executor.ssh.journal;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a host's journal says of one step, at one moment. */
public record Entry(List<String> facts) {
    private static final Pattern EXIT = Pattern.compile("exit\\.(-?\\d{1,10})\\.(\\d{1,9})");
    private static final Pattern LINE = Pattern.compile("line\\.(\\d{1,9})");

    /** Why a step was stopped, or barred from starting. */
    public enum Stop {
        CANCEL,
        TIMEOUT,
        LOST;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Something that the user should know of how the step was run. */
    public enum Remark {
        CLOUD_INIT,
        CLOUD_INIT_LATE,
        LINGERING,
        MORTAL;

        String marker() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /**
     * The status of the last script that ran, and that script's number, from 1.
     *
     * @param line where the command begins at which {@code fail_fast} stopped it, or 0
     */
    public record Exit(int status, int script, int line) {}

    /** Whether the step has a directory, so that nobody can start it again. */
    public boolean taken() {
        return facts.contains("taken");
    }

    /** Whether a process is at work on the step, or is about to be. */
    public boolean running() {
        return facts.contains("alive") || facts.contains("launching");
    }

    /** Whether the markers and the output are final. */
    public boolean ended() {
        return facts.contains("done") || facts.contains("dead") || unwritable() || (stop().isPresent() && !running());
    }

    /** The wrapper could not write to the journal, and so ran nothing. */
    public boolean unwritable() {
        return facts.contains("unwritable");
    }

    public boolean printed() {
        return facts.contains("printed");
    }

    /** The host could not store all of the output. */
    public boolean cut() {
        return facts.contains("cut");
    }

    /** Whether the shell that answered is sending the output as it comes. */
    public boolean following() {
        return facts.contains("following");
    }

    public Optional<Stop> stop() {
        return Stream.of(Stop.values())
                .filter(stop -> facts.contains("stop." + stop.word()))
                .findFirst();
    }

    public Optional<Exit> exit() {
        return facts.stream()
                .map(EXIT::matcher)
                .filter(Matcher::matches)
                .map(exit -> new Exit(Integer.parseInt(exit.group(1)), Integer.parseInt(exit.group(2)), line()))
                .findFirst();
    }

    /** The script ended because its host was shutting down. */
    public boolean shutDown() {
        return facts.contains("shutdown");
    }

    public boolean awaitsCloudInit() {
        return facts.contains("cloud-init") && !facts.contains("cloud-init-over");
    }

    public List<Remark> remarks() {
        return Stream.of(Remark.values())
                .filter(remark -> facts.contains(remark.marker()))
                .toList();
    }

    private int line() {
        return facts.stream()
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .map(line -> Integer.parseInt(line.group(1)))
                .findFirst()
                .orElse(0);
    }
}
