package dev.slipway.cli;

import static dev.slipway.cli.testing.ScriptedServer.json;

import dev.slipway.cli.testing.ScriptedServer;
import dev.slipway.contracts.api.StoredBundle;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Runs {@code start} on a configuration with the tasks a and b, whose Consul gives set answers too. */
abstract class ScriptedStart extends ScriptedCommands {
    static final String START = "start -config-file sync.hcl";
    static final String UPLOAD = "POST /v1/bundles";

    final ScriptedServer consul = new ScriptedServer();

    @BeforeEach
    void configure() throws IOException {
        Files.writeString(
                Files.createDirectory(directory.resolve("module")).resolve("main.tf"), "variable \"services\" {}\n");
        configure("");
        server.on(UPLOAD, json(new StoredBundle("b1")));
    }

    @AfterEach
    void stopConsul() {
        consul.close();
    }

    void configure(String more) throws IOException {
        Files.writeString(
                directory.resolve("sync.hcl"),
                "consul { address = \"" + consul.address() + "\" }\nid = \"cts-1\"\nworking_dir = \"work\"\n"
                        + task("a", "") + task("b", "") + more);
    }

    static String task(String name, String more) {
        return """
                task {
                  name   = "%s"
                  module = "./module"
                  condition "schedule" { cron = "@daily" }
                  %s
                }
                """.formatted(name, more);
    }

    /** The command has the environment of this moment. */
    CompletableFuture<Integer> begin(String command) {
        var process = shell.shell();
        return CompletableFuture.supplyAsync(
                () -> Main.execute(process, List.of(command.split(" "))),
                work -> Thread.ofPlatform().daemon().start(work));
    }

    void awaitLogged(String text) throws InterruptedException {
        while (!shell.err().contains(text)) {
            Thread.sleep(10);
        }
    }
}
