package dev.slipway.systemtests.harness;

import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.executor.ssh.fleet.SshHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** An OpenSSH server that is a process of this machine. Its directory is its user's home. */
record LocalHost(SshFleet fleet, SshHost server) implements Host {
    @Override
    public Variables variables() {
        return new Variables(
                server.address(),
                server.port(),
                fleet.user(),
                fleet.privateKeyFile().toString(),
                server.home().toString());
    }

    @Override
    public String read(String name) throws IOException {
        Path file = server.home().resolve(name);
        return Files.exists(file) ? Files.readString(file) : "";
    }

    @Override
    public void create(String name) throws IOException {
        Files.writeString(server.home().resolve(name), "");
    }

    @Override
    public void cutConnections() {
        server.cutConnections();
    }
}
