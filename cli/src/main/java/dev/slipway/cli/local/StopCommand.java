package dev.slipway.cli.local;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code slipway stop}. */
@Command(name = "stop", description = "Stop the local server and the demo's hosts. Their data stays.")
public final class StopCommand implements Callable<Integer> {
    @Override
    public Integer call() throws IOException, InterruptedException {
        Map<String, String> environment = System.getenv();
        boolean server = LocalServer.of(environment).stop();
        System.err.println(server ? "Stopped the local server." : "The local server is not running.");
        if (Sandbox.of(environment).stop()) {
            System.err.println("Stopped the demo's hosts and their apps.");
        }
        return 0;
    }
}
