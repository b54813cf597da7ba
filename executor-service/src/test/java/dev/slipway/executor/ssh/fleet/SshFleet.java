package dev.slipway.executor.ssh.fleet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Real OpenSSH servers on Linux's loopback. Each has its own address, host key and home, and all share one port and one
 * user's key. It works as root and as an ordinary user, and needs nothing but the JDK and OpenSSH.
 */
public final class SshFleet implements AutoCloseable {
    /** The password of the user on a host with {@link HostOptions#ownAccounts}. */
    public static final String PASSWORD = "correct horse";

    private final Path directory;
    private final Path key;
    private final HostOptions options;
    private final int port;
    private final List<SshHost> hosts = new CopyOnWriteArrayList<>();
    private final Thread atExit = new Thread(this::endProcesses);

    private SshFleet(int port, HostOptions options) {
        try {
            directory = Files.createTempDirectory("fleet").toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        key = Programs.newKey(directory.resolve("id_ed25519"), "ed25519");
        this.port = port;
        this.options = options;
    }

    public static SshFleet start(int count) {
        return start(count, HostOptions.plain());
    }

    public static SshFleet start(int count, HostOptions options) {
        int network = ThreadLocalRandom.current().nextInt(16, 250);
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName(address(network, 0)))) {
            port = free.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return on(
                port,
                options,
                IntStream.range(0, count).mapToObj(i -> address(network, i)).toArray(String[]::new));
    }

    /**
     * Hosts at IPv4 or IPv6 addresses that something else chose, such as a cloud simulator. In a network namespace of
     * the test's own, one host at {@code 0.0.0.0} or {@code ::} answers at every address, with one home and host key.
     */
    public static SshFleet on(int port, HostOptions options, String... addresses) {
        SshFleet fleet = new SshFleet(port, options);
        Runtime.getRuntime().addShutdownHook(fleet.atExit);
        try {
            Stream.of(addresses).forEach(fleet::launch);
            fleet.hosts.forEach(SshHost::awaitListening);
            return fleet;
        } catch (RuntimeException e) {
            fleet.close();
            throw e;
        }
    }

    /** Starts one more host, as when a machine has booted. Any thread may call it. */
    public SshHost add(String address) {
        SshHost host = launch(address);
        host.awaitListening();
        return host;
    }

    private SshHost launch(String address) {
        try {
            // A colon would end the home's field in /etc/passwd.
            SshHost host = new SshHost(directory.resolve(address.replace(':', '_')), address, port, options);
            host.authorize(Programs.publicKeyOf(key));
            hosts.add(host);
            host.launch();
            return host;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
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

    public SshHost host(String address) {
        return hosts.stream()
                .filter(host -> host.address().equals(address))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(address + " is not among " + addresses()));
    }

    public List<String> addresses() {
        return hosts.stream().map(SshHost::address).toList();
    }

    public int port() {
        return port;
    }

    public String user() {
        return options.isolated() ? options.user() : System.getProperty("user.name");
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
