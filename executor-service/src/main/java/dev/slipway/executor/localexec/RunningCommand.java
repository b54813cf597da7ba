package dev.slipway.executor.localexec;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jboss.logging.Logger;

/** A command's process, and the thread that reports its output. Closing it ends a command that is still running. */
public final class RunningCommand implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(RunningCommand.class);

    /** Takes output as it comes. */
    public interface Sink {
        void accept(byte[] bytes, int offset, int length) throws InterruptedException;
    }

    private final Process process;
    private final OutputPipe pipe;
    private final Sink output;
    private final CompletableFuture<Process> exit;

    /** A platform thread, since reading a process's pipe would hold a carrier of virtual threads. */
    private final Thread reader =
            Thread.ofPlatform().name("local-exec-output").daemon().unstarted(this::read);

    private boolean released;

    private RunningCommand(Process process, OutputPipe pipe, Sink output) {
        this.process = process;
        this.pipe = pipe;
        this.output = output;
        this.exit = process.onExit();
    }

    public static RunningCommand start(ProcessBuilder builder, Sink output) throws IOException, InterruptedException {
        OutputPipe pipe = OutputPipe.open();
        try {
            RunningCommand command = new RunningCommand(pipe.start(builder), pipe, output);
            command.reader.start();
            return command;
        } catch (IOException e) {
            pipe.close();
            throw e;
        }
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    /** Lets the command outlive {@link #close}. Its output is then discarded. */
    public void release() {
        released = true;
    }

    public CompletableFuture<?> exit() {
        return exit;
    }

    public void stop() throws InterruptedException {
        Sessions.end(process);
    }

    /** Reports the rest of the output of a command that has ended or was stopped, and returns its exit status. */
    public int finish() throws InterruptedException {
        try {
            pipe.markEnd();
        } catch (IOException e) {
            LOG.debugf("The relay has gone, so the output has ended already: %s", e.getMessage());
        }
        reader.join();
        return process.isAlive() ? -1 : process.exitValue();
    }

    @Override
    public void close() {
        reader.interrupt();
        try (pipe) {
            // Nobody else could attach to it, or hold it to its deadline.
            if (process.isAlive() && !released) {
                stop();
            }
        } catch (IOException e) {
            LOG.warnf("Cannot close a command's pipe: %s", e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void read() {
        try {
            pipe.drainTo(output);
        } catch (IOException e) {
            LOG.warnf("Cannot read a command's output: %s", e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
