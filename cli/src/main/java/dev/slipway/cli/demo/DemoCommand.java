package dev.slipway.cli.demo;

import dev.slipway.cli.Main;
import dev.slipway.cli.local.Checkout;
import dev.slipway.cli.local.LocalServer;
import dev.slipway.cli.local.LocalServerException;
import dev.slipway.cli.local.Sandbox;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code slipway demo}. Every run begins with new hosts, so it shows the same thing whatever came before. */
@Command(name = "demo", description = "Start three sandbox SSH hosts, and provision a web server on each.")
public final class DemoCommand implements Callable<Integer> {
    private static final String STACK = "demo";
    private static final List<String> HOSTS = List.of("web-1", "web-2", "web-3");

    private final PrintWriter out = new PrintWriter(System.out, true, Charset.defaultCharset());
    private final PrintWriter progress = new PrintWriter(System.err, true, Charset.defaultCharset());

    @Override
    public Integer call() throws IOException, InterruptedException {
        Map<String, String> environment = System.getenv();
        if (!environment.getOrDefault("SLIPWAY_ADDR", "").isEmpty()) {
            throw new LocalServerException("The demo's hosts are on this machine, so it needs the local server. Unset"
                    + " SLIPWAY_ADDR to run it.");
        }
        URI api = LocalServer.of(environment).ensureRunning(progress).address();

        progress.println("Starting " + HOSTS.size() + " sandbox SSH hosts on 127.0.0.1.");
        Sandbox sandbox = Sandbox.of(environment);
        WebFleet fleet = WebFleet.on(sandbox, sandbox.replaceHosts(HOSTS));
        Path variables = fleet.writeTo(sandbox.directory().resolve("web-fleet.tfvars.json"));
        Path example = Checkout.root().resolve("examples/web-fleet");

        progress.println("Applying " + example + ".\n");
        int status = Main.execute(
                "apply", "-stack", STACK, "-var-file", variables.toString(), "-auto-approve", example.toString());
        if (status != 0) {
            return status;
        }

        sandbox.closeSessions();
        out.println("\nEvery SSH session is closed, and the apps still answer:");
        fleet.fetchPages(out);
        suggest(api, sandbox.directory().resolveSibling("token"), variables, example);
        return 0;
    }

    private void suggest(URI api, Path token, Path variables, Path example) {
        String slipway = Path.of("").toAbsolutePath().equals(Checkout.launcher().getParent())
                ? "./slipway"
                : word(Checkout.launcher());
        out.println("\nThe dashboard is at " + api + "/ui/");
        out.println("For a link that signs you in, run: " + slipway + " ui");
        out.println("\nThe API is at " + api + ". Some things to try:");
        out.println("  " + slipway + " runs -stack " + STACK);
        out.println("  " + slipway + " output -stack " + STACK);
        out.println("  " + slipway + " services list -stack " + STACK);
        out.println("  " + slipway + " apply -stack " + STACK + " -var-file " + word(variables) + " -var greeting=Ahoy "
                + word(example));
        out.println("  curl -H \"Authorization: Bearer $(cat " + word(token) + ")\" " + api + "/v1/stacks/" + STACK
                + "/outputs");
        out.println("  " + slipway + " stop");
    }

    /** The path as one short word for a shell. */
    private static String word(Path path) {
        Path here = Path.of("").toAbsolutePath();
        boolean below = path.startsWith(here) && path.getNameCount() > here.getNameCount() + 1;
        String text = (below ? here.relativize(path) : path).toString();
        return text.matches("[\\w./+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
