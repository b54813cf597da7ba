package dev.slipway.executor.terraform;

import dev.slipway.configuration.tasks.RootFiles;
import dev.slipway.contracts.Json;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jboss.logging.Logger;

/** The process that works in a directory. A note there names it, since it outlives an executor that is killed. */
final class Occupant {
    private static final Logger LOG = Logger.getLogger(Occupant.class);
    private static final Duration LOOK = Duration.ofMillis(50);

    /** Each JVM works a start out from the time of the machine's boot, which it knows only to the second. */
    private static final long LEEWAY_MILLIS = 2000;

    /** The start tells the process from a later one with its id. */
    record Note(long pid, long startedMillis, boolean interrupted) {}

    private final Path file;
    private final ProcessHandle process;
    private Note note;

    private Occupant(Path file, ProcessHandle process, Note note) {
        this.file = file;
        this.process = process;
        this.note = note;
    }

    static Occupant enter(Path directory, ProcessHandle process) throws IOException {
        Occupant occupant = new Occupant(noteIn(directory), process, new Note(process.pid(), startOf(process), false));
        RootFiles.createDirectory(directory.resolve(DataDirectory.USUAL));
        occupant.save();
        return occupant;
    }

    /** The one that is still running there, if any. */
    static Optional<Occupant> of(Path directory) throws IOException {
        Path file = noteIn(directory);
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        try {
            Note note = Json.read(Files.readAllBytes(file), Note.class);
            return ProcessHandle.of(note.pid())
                    .filter(process -> Math.abs(startOf(process) - note.startedMillis()) <= LEEWAY_MILLIS)
                    .map(process -> new Occupant(file, process, note))
                    .filter(Occupant::isRunning);
        } catch (UncheckedIOException cutShortByAPowerLoss) {
            return Optional.empty();
        }
    }

    long pid() {
        return process.pid();
    }

    /**
     * Asks it to finish what it has begun, save its state and unlock. It takes SIGTERM as it does Ctrl-C, and would exit at
     * once on a second.
     */
    void interrupt() {
        if (!note.interrupted()) {
            note = new Note(note.pid(), note.startedMillis(), true);
            process.destroy();
            try {
                save();
            } catch (IOException e) {
                LOG.warnf("Cannot write %s: %s", file, e);
            }
        }
    }

    void await(Watch watch) throws StoppedException, InterruptedException {
        while (isRunning()) {
            watch.pauseUntil(Instant.now().plus(LOOK));
        }
    }

    boolean endsWithin(Duration time) throws InterruptedException {
        try {
            await(Watch.within(time));
            return true;
        } catch (StoppedException e) {
            return false;
        }
    }

    void kill() {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    /** In a container with no init process an orphan stays a zombie, which is alive but has no command. */
    private boolean isRunning() {
        return process.isAlive() && process.info().command().isPresent();
    }

    private void save() throws IOException {
        RootFiles.replace(file, Json.text(note));
    }

    private static long startOf(ProcessHandle process) {
        return process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
    }

    private static Path noteIn(Path directory) {
        return directory.resolve(DataDirectory.USUAL).resolve("slipway-process.json");
    }
}
