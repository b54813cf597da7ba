package dev.slipway.systemtests.harness;

import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.standalone.machine.PrivateFiles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** One test's directories, hosts and processes, which all end with the test. */
public final class Lab implements AutoCloseable {
    private static final Path CONFIGURATIONS = Build.ROOT.resolve("system-tests/src/test/resources/configurations");
    private static final AtomicInteger STACKS = new AtomicInteger();

    private final Path root = Files.createTempDirectory("slipway-test-").toRealPath();
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    private final String testName;

    public Lab(String testName) throws IOException {
        this.testName = testName;
        opened.push(() -> PrivateFiles.deleteTree(root));
    }

    public String testName() {
        return testName;
    }

    public <T extends AutoCloseable> T closeLater(T resource) {
        opened.push(resource);
        return resource;
    }

    /** For a program other than a test. Closing the result closes the lab, and so does the end of the JVM. */
    public AutoCloseable evenAfterCtrlC() {
        return new Open(this);
    }

    public Path directory() throws IOException {
        return Files.createTempDirectory(root, "work-");
    }

    /** OpenSSH servers that are processes of this machine. */
    public List<Host> hosts(int count) {
        return Host.of(closeLater(SshFleet.start(count)));
    }

    /** OpenSSH servers in containers, where the cluster's backends are. */
    public List<Host> clusterHosts(int count) throws IOException {
        if (!Docker.isUsed()) {
            return hosts(count);
        }
        List<Host> hosts = new ArrayList<>();
        while (hosts.size() < count) {
            hosts.add(closeLater(new ContainerHost(directory())));
        }
        return hosts;
    }

    /** A port of loopback that refuses connections, and that nothing else can take during the test. */
    public int closedPort() throws IOException {
        Socket holder = closeLater(new Socket());
        holder.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        return holder.getLocalPort();
    }

    /** A new stack with an empty directory. */
    public Stack stack(Server server) throws IOException {
        return new Stack(server, "test-stack-" + STACKS.incrementAndGet(), directory());
    }

    /** A new stack with a copy of one of the test configurations. */
    public Stack stack(Server server, String configuration) throws IOException {
        Stack stack = stack(server);
        try (Stream<Path> files = Files.list(CONFIGURATIONS.resolve(configuration))) {
            for (Path file : Stream.concat(files, Stream.of(CONFIGURATIONS.resolve("hosts.tf")))
                    .toList()) {
                Files.copy(file, stack.directory().resolve(file.getFileName()));
            }
        }
        return stack;
    }

    @Override
    public void close() throws Exception {
        if (!opened.isEmpty()) {
            AutoCloseable last = opened.pop();
            try {
                last.close();
            } finally {
                close();
            }
        }
    }
}
