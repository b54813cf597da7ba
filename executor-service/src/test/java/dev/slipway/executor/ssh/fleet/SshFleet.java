package dev.slipway.executor.ssh.fleet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Real OpenSSH servers on Linux's loopback. Each has its own address, host key and home, and all share one port and one
 * user's key. It works as root and as an ordinary user, and needs nothing but the JDK and OpenSSH.
 */
public final class SshFleet implements AutoCloseable {
    /** The password of the user on a host with {@link HostOptions#ownAccounts}. */
    public static final String PASSWORD = "correct horse";

    static final String ISOLATED_USER = "deploy";

    private final Path directory;
    private final Path key;
    private final String user;
    private final int port;
    private final List<SshHost> hosts = new ArrayList<>();
    private final Thread atExit = new Thread(this::endProcesses);

    private SshFleet(int count, HostOptions options) throws IOException {
        directory = Files.createTempDirectory("fleet").toRealPath();
        key = Programs.newKey(directory.resolve("id_ed25519"), "ed25519");
        user = options.isolated() ? ISOLATED_USER : System.getProperty("user.name");
        int network = ThreadLocalRandom.current().nextInt(16, 250);
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName(address(network, 0)))) {
            port = free.getLocalPort();
        }
        for (int i = 0; i < count; i++) {
            String address = address(network, i);
            SshHost host = new SshHost(directory.resolve(address), address, port, options);
            host.authorize(Programs.publicKeyOf(key));
            hosts.add(host);
        }
    }

    public static SshFleet start(int count) {
        return start(count, HostOptions.plain());
    }

    public static SshFleet start(int count, HostOptions options) {
        SshFleet fleet;
        try {
            fleet = new SshFleet(count, options);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(fleet.atExit);
        try {
            fleet.hosts.forEach(SshHost::launch);
            fleet.hosts.forEach(SshHost::awaitListening);
            return fleet;
        } catch (RuntimeException e) {
            fleet.close();
            throw e;
        }
    }

    /** Whether this machine lets its users make namespaces. Some containers do not. */
    public static boolean canIsolate() {
        try {
            Programs.run(
                    "unshare",
                    "-rm",
                    "sh",
                    "-c",
                    "mount --bind /dev/null /proc/sys/kernel/random/boot_id && unshare --map-user=1000 true");
            return true;
        } catch (IllegalStateException | UncheckedIOException e) {
            return false;
        }
    }

    private static String address(int network, int index) {
        return "127." + network + "." + index / 250 + "." + (index % 250 + 1);
    }

    public List<SshHost> hosts() {
        return List.copyOf(hosts);
    }

    public SshHost host(int index) {
        return hosts.get(index);
    }

    public List<String> addresses() {
        return hosts.stream().map(SshHost::address).toList();
    }

    public int port() {
        return port;
    }

    public String user() {
        return user;
    }

    public Path privateKeyFile() {
        return key;
    }

    public String privateKey() {
        return Programs.read(key);
    }

    private void endProcesses() {
        hosts.forEach(SshHost::stop);
        HostProcesses.end(directory);
    }

    /** Ends the servers and whatever was left running on them, and deletes their files. */
    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(atExit);
        endProcesses();
        Programs.run("chmod", "-R", "u+rwX", directory);
        Programs.run("rm", "-rf", directory);
    }
}
