package dev.slipway.systemtests.harness;

import dev.slipway.executor.ssh.fleet.SshFleet;
import java.io.IOException;
import java.util.List;

/** An OpenSSH server, and a directory on it that a test can look into without SSH. */
public interface Host {
    /** What {@code hosts.tf} declares for each host. */
    record Variables(String address, int port, String user, String keyPath, String directory) {
        public Variables withPort(int other) {
            return new Variables(address, other, user, keyPath, directory);
        }
    }

    /** The hosts of a fleet, each with its user's home as its directory. */
    static List<Host> of(SshFleet fleet) {
        return fleet.hosts().stream()
                .<Host>map(host -> new LocalHost(fleet, host))
                .toList();
    }

    Variables variables();

    /** A file of the directory, or nothing if there is no such file. */
    String read(String name) throws IOException;

    void create(String name) throws IOException;

    /** Kills the server's side of every connection. It goes on listening. */
    void cutConnections() throws IOException;

    default String address() {
        return variables().address();
    }

    default int port() {
        return variables().port();
    }

    default List<String> lines(String name) throws IOException {
        return read(name).lines().toList();
    }

    /** What the scripts of the test configurations have recorded, in order. */
    default List<String> ledger() throws IOException {
        return lines("ledger");
    }
}
