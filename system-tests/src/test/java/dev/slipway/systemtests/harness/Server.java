package dev.slipway.systemtests.harness;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A running Slipway: the local server, or the services as separate processes. */
public interface Server {
    URI address();

    String token();

    /** The variables that lead the CLI to this server. */
    Map<String, String> clientEnvironment();

    Storage storage() throws IOException;

    List<Path> logs() throws IOException;

    default Api api() {
        return new Api(this);
    }

    default Cli cli() {
        return new Cli(clientEnvironment(), Build.ROOT);
    }
}
