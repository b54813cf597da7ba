package dev.slipway.cli.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * SSH hosts for trying Slipway out. Each has its own port, key and home directory, and runs as the current user: it
 * keeps a demo's files together, and is no barrier against a script that means harm.
 */
public final class Sandbox {
    private static final String ADDRESS = "127.0.0.1";
    private static final String SSHD_PID = "sshd.pid";
    private static final int START_SECONDS = 60;
    private static final PathMatcher SUPERVISOR =
            FileSystems.getDefault().getPathMatcher("glob:*/home/.slipway/services/*/*/supervisor");
    private static final int SERVICE_FILE_DEPTH = 7;

    private final Map<String, String> environment;
    private final Path directory;

    private Sandbox(Map<String, String> environment) {
        this.environment = environment;
        this.directory = LocalHome.of(environment).sandbox();
    }

    public static Sandbox of(Map<String, String> environment) {
        return new Sandbox(environment);
    }

    public Path directory() {
        return directory;
    }

    public String user() {
        return System.getProperty("user.name");
    }

    /** The key that logs in to every host. */
    public Path privateKey() {
        return directory.resolve("id_ed25519");
    }

    /** Ends the hosts that there are, and starts new ones with empty homes. */
    public List<SandboxHost> replaceHosts(List<String> names) throws IOException, InterruptedException {
        Path sshd = require("sshd");
        stop();
        deleteAll();
        Files.createDirectories(directory);
        generateKey(privateKey());
        if (isRoot() && Files.isDirectory(Path.of("/run"))) {
            // Root's sshd needs it, and on Debian only the system's SSH service creates it.
            Files.createDirectories(Path.of("/run/sshd"));
        }
        List<SandboxHost> hosts = new ArrayList<>();
        for (String name : names) {
            hosts.add(startHost(sshd, name));
        }
        return hosts;
    }

    /** Ends the hosts, their services, and each app with a {@code .pid} file in a home. Says whether any ran. */
    boolean stop() throws IOException, InterruptedException {
        if (!Files.isDirectory(directory)) {
            return false;
        }
        Path real = directory.toRealPath();
        List<ProcessHandle> processes = new ArrayList<>();
        for (Path pidFile : pidFiles(real)) {
            Processes.recorded(pidFile, real).ifPresent(process -> {
                processes.add(process);
                process.descendants().forEach(processes::add);
            });
        }
        Processes.end(processes);
        return stopServices(real) || !processes.isEmpty();
    }

    /** Each service's own control script knows its whole process tree. */
    private static boolean stopServices(Path sandbox) throws IOException, InterruptedException {
        List<Path> supervisors;
        try (Stream<Path> files = Files.walk(sandbox, SERVICE_FILE_DEPTH)) {
            supervisors = files.filter(file -> SUPERVISOR.matches(sandbox.relativize(file)))
                    .toList();
        }
        for (Path supervisor : supervisors) {
            Programs.run(
                    new ProcessBuilder(
                            "/bin/sh", supervisor.resolveSibling("control").toString(), "stop"),
                    "A sandbox host's service could not be stopped");
        }
        return !supervisors.isEmpty();
    }

    /** Cuts the SSH connections that are still open, such as those that an executor keeps for its next step. */
    public void closeSessions() throws IOException, InterruptedException {
        Path real = directory.toRealPath();
        List<ProcessHandle> sessions = new ArrayList<>();
        for (Path pidFile : pidFiles(real)) {
            if (pidFile.endsWith(SSHD_PID)) {
                Processes.recorded(pidFile, real).stream()
                        .flatMap(ProcessHandle::descendants)
                        .filter(process -> Processes.commandLine(process).startsWith("sshd"))
                        .forEach(sessions::add);
            }
        }
        Processes.end(sessions);
    }

    /** Different ports of loopback that nothing listens on. */
    public static List<Integer> freePorts(int count) throws IOException {
        List<ServerSocket> sockets = new ArrayList<>();
        try {
            while (sockets.size() < count) {
                sockets.add(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
            }
            return sockets.stream().map(ServerSocket::getLocalPort).toList();
        } finally {
            for (ServerSocket socket : sockets) {
                socket.close();
            }
        }
    }

    private static List<Path> pidFiles(Path sandbox) throws IOException {
        int hostHomeFile = 3;
        try (Stream<Path> files = Files.walk(sandbox, hostHomeFile)) {
            return files.filter(file -> file.toString().endsWith(".pid")).toList();
        }
    }

    private SandboxHost startHost(Path sshd, String name) throws IOException, InterruptedException {
        Path host = Files.createDirectories(directory.resolve(name)).toRealPath();
        Files.createDirectory(host.resolve("home"));
        String hostKey = generateKey(host.resolve("host_key"));
        int port = freePorts(1).getFirst();
        Path settings = Files.writeString(host.resolve("sshd_config"), settings(host, port));
        Path log = host.resolve("sshd.log");
        Process server = Programs.startDetached(
                new ProcessBuilder(new ArrayList<>(List.of(sshd.toString(), "-D", "-e", "-f", settings.toString())))
                        .directory(host.toFile())
                        .redirectErrorStream(true)
                        .redirectOutput(log.toFile()));
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(START_SECONDS);
        // sshd writes the file once it listens.
        while (!Files.exists(host.resolve(SSHD_PID))) {
            if (server.waitFor(10, TimeUnit.MILLISECONDS) || System.nanoTime() - deadline > 0) {
                server.destroy();
                throw new LocalServerException("The sandbox host " + name + " did not start: "
                        + Files.readString(log).strip());
            }
        }
        return new SandboxHost(name, ADDRESS, port, hostKey);
    }

    private String settings(Path host, int port) throws IOException {
        List<String> lines = new ArrayList<>();
        lines.add("Port " + port);
        lines.add("HostKey " + quote(host.resolve("host_key").toString()));
        lines.add("PidFile " + quote(host.resolve(SSHD_PID).toString()));
        lines.add("AuthorizedKeysFile " + quote((privateKey() + ".pub").replace("%", "%%")));
        // A sandbox's service must not become a unit of the user's own machine.
        lines.add("SetEnv SLIPWAY_SUPERVISOR=script " + quote("HOME=" + host.resolve("home")) + " "
                + quote("PATH=" + environment.getOrDefault("PATH", "/usr/bin:/bin")));
        if (isRoot() && rootPasswordIsLocked()) {
            // Without PAM, sshd refuses even a key for such an account.
            lines.add("UsePAM yes");
        }
        try (InputStream fixed = requireNonNull(Sandbox.class.getResourceAsStream("sshd_config"))) {
            return new String(fixed.readAllBytes(), UTF_8) + "\n" + String.join("\n", lines) + "\n";
        }
    }

    private static String quote(String word) {
        if (word.contains("\n")) {
            throw new LocalServerException("A sandbox host cannot use a path with a line break: " + word);
        }
        return '"' + word.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private boolean isRoot() {
        return user().equals("root");
    }

    private static boolean rootPasswordIsLocked() throws IOException {
        Path shadow = Path.of("/etc/shadow");
        return Files.isReadable(shadow)
                && Files.readAllLines(shadow).stream().anyMatch(line -> line.startsWith("root:!"));
    }

    /** Returns the public key. */
    private String generateKey(Path file) throws IOException, InterruptedException {
        Programs.run(
                new ProcessBuilder(
                        require("ssh-keygen").toString(),
                        "-q",
                        "-t",
                        "ed25519",
                        "-N",
                        "",
                        "-C",
                        "",
                        "-f",
                        file.toString()),
                "ssh-keygen failed");
        return Files.readString(Path.of(file + ".pub")).strip();
    }

    private Path require(String program) {
        return Programs.find(program, environment)
                .orElseThrow(() -> new LocalServerException("The sandbox hosts need " + program
                        + ", which is not installed. On Debian it comes with the package openssh-server."));
    }

    private void deleteAll() throws IOException {
        if (!Files.exists(directory)) {
            return;
        }
        try (Stream<Path> tree = Files.walk(directory)) {
            for (Path file : tree.toList().reversed()) {
                Files.deleteIfExists(file);
            }
        }
    }
}
