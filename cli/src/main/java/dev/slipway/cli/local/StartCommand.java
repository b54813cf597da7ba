package dev.slipway.cli.local;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code slipway start}. */
@Command(name = "start", description = "Run the local server in the foreground, until Ctrl-C.")
public final class StartCommand implements Callable<Integer> {
    /** What Consul-Terraform-Sync's {@code start} exits with after an error. */
    static final int ERROR = 11;

    @Override
    public Integer call() throws InterruptedException {
        try {
            return LocalServer.of(System.getenv()).runInForeground();
        } catch (LocalServerException e) {
            System.err.println("Error: " + e.getMessage());
            return ERROR;
        }
    }
}
