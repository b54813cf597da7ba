package dev.slipway.executor.aws.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.workplace.Surroundings;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;

/** Runs a profile's {@code credential_process}, in the caller's directory and environment. */
final class CredentialProcess {
    private static final int MOST_BYTES = 64 * 1024;

    private CredentialProcess() {}

    /** No message has the command or what it printed, since either may hold a secret. */
    static Keys run(String command, String profile, Surroundings surroundings, Call call) {
        String source = "The credential_process of the profile \"" + profile + "\"";
        if (!surroundings.callers()) {
            throw Keys.missing(
                    source + " is not run, since an executor runs one only for the local server's own user.");
        }
        ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", command)
                .directory(surroundings.directory().toFile())
                .redirectInput(new File("/dev/null"))
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().putAll(surroundings.environment());
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            throw Keys.missing(source + " did not start: " + e.getMessage());
        }
        try {
            String output = call.join(
                    () -> "credential_process",
                    CompletableFuture.supplyAsync(() -> output(process, source), Thread::startVirtualThread));
            int status = call.join(() -> "credential_process", process.onExit()).exitValue();
            if (status != 0) {
                throw Keys.missing(source + " failed with exit status " + status + ". Run it yourself to see why.");
            }
            return Keys.fromJson(output, source);
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    private static String output(Process process, String source) {
        try (InputStream output = process.getInputStream()) {
            return new String(output.readNBytes(MOST_BYTES), UTF_8);
        } catch (IOException e) {
            throw Keys.missing(source + " could not be read: " + e.getMessage());
        }
    }
}
