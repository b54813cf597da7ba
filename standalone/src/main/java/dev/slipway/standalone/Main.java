package dev.slipway.standalone;

import dev.slipway.standalone.backup.Backup;
import dev.slipway.standalone.backup.Restore;
import dev.slipway.standalone.home.Home;
import dev.slipway.standalone.home.HomeLock;
import dev.slipway.standalone.machine.PrivateFiles;
import dev.slipway.standalone.machine.StartException;
import dev.slipway.standalone.postgres.PostgresServer;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Runs the local server. With the argument {@code until-end-of-input} it stops when its parent's pipe closes. With
 * {@code clean-up} it ends what a killed server left behind instead, and {@code backup FILE} and {@code restore FILE} do
 * the work of those commands.
 */
@QuarkusMain
public final class Main {
    // Quarkus registers the main class as a bean, and needs to reach its constructor.
    Main() {}

    public static void main(String... arguments) throws InterruptedException {
        Map<String, String> environment = System.getenv();
        try {
            if (arguments.length == 0) {
                StandaloneServer.run(environment);
            } else if (List.of(arguments).equals(List.of("until-end-of-input"))) {
                Thread.ofPlatform().daemon().name("parent").start(Main::exitAtEndOfInput);
                StandaloneServer.run(environment);
            } else if (List.of(arguments).equals(List.of("clean-up"))) {
                cleanUp(Home.open(environment));
            } else if (arguments.length == 2 && arguments[0].equals("backup")) {
                Backup.write(Home.open(environment), environment, Path.of(arguments[1]));
            } else if (arguments.length == 2 && arguments[0].equals("restore")) {
                Restore.read(Home.open(environment), environment, Path.of(arguments[1]));
            } else {
                throw new StartException("The server takes its settings from SLIPWAY_HOME and SLIPWAY_PORT, not from"
                        + " arguments such as " + arguments[0] + ".");
            }
        } catch (StartException e) {
            fail(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            fail("The server cannot use its files: " + e.getMessage() + " ("
                    + e.getClass().getSimpleName() + ")");
        } catch (RuntimeException e) {
            fail("The server did not start: " + Services.describe(e));
        }
        System.exit(0);
    }

    private static void exitAtEndOfInput() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException broken) {
            // The parent is gone all the same.
        }
        System.exit(0);
    }

    private static void cleanUp(Home home) throws IOException, InterruptedException {
        HomeLock lock = HomeLock.take(home);
        try (lock) {
            PostgresServer.endLeftover(home.postgres());
            Files.deleteIfExists(home.connections());
            PrivateFiles.deleteTree(home.scratch());
        }
    }

    private static void fail(String message) {
        System.err.println("Error: " + message);
        System.exit(1);
    }
}
