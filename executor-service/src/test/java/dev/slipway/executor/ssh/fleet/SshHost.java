package dev.slipway.executor.ssh.fleet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** One {@code sshd} of a fleet. It has no SFTP. */
public final class SshHost {
    private static final String ISOLATION = """
            mount --bind "$1/passwd" /etc/passwd && mount --bind "$1/group" /etc/group &&
              mount --bind "$1/boot_id" /proc/sys/kernel/random/boot_id || exit
            [ -z "$2" ] || mount --bind "$2" /bin/sh || exit
            [ ! -d /etc/pam.d ] || mount --bind "$1/pam.d" /etc/pam.d || exit
            shift 2
            exec unshare --map-user=1000 --map-group=1000 "$@"
            """;

    /** {@link SshFleet#PASSWORD}, by {@code openssl passwd -6}. */
    private static final String PASSWORD_HASH =
            "$6$fleet$KwyKdCGTAggP54pg8Pant9QBKFXZoiOeFHmCgjctMtsFS65ywBKLy77vmVY7r2rvSX57GKUe448TC0rNYsTFm.";

    private final Path directory;
    private final String address;
    private final int port;
    private final HostOptions options;
    private Process sshd;
    private int starts;

    SshHost(Path directory, String address, int port, HostOptions options) throws IOException {
        this.directory = directory;
        this.address = address;
        this.port = port;
        this.options = options;
        Files.createDirectories(home());
        Programs.write(directory.resolve("authorized_keys"), "");
        Programs.write(directory.resolve("log"), "");
        Programs.write(directory.resolve("boot_id"), UUID.randomUUID() + "\n");
        Programs.write(groupFile(), "root:x:0:\n" + options.user() + ":x:1000:\n");
        Programs.write(
                directory.resolve("passwd"),
                "root:*:0:0::/:/bin/sh\n%s:%s:1000:1000::%s:%s\n"
                        .formatted(options.user(), PASSWORD_HASH, home(), options.loginShell()));
        Programs.write(
                directory.resolve("pam.d/other"),
                "auth required pam_unix.so nodelay\naccount required pam_permit.so\nsession required pam_permit.so\n");
        options.keyTypes().forEach(type -> Programs.newKey(hostKeyFile(type), type));
        configure();
    }

    public String address() {
        return address;
    }

    public int port() {
        return port;
    }

    /** The user's {@code $HOME} there. Its parent is a directory named by the address, with {@code _} for {@code :}. */
    public Path home() {
        return directory.resolve("home");
    }

    /** An isolated host's {@code /etc/group}. */
    public Path groupFile() {
        return directory.resolve("group");
    }

    public Path hostKeyFile(String type) {
        return directory.resolve("host_" + type);
    }

    public String hostKey() {
        return Programs.publicKeyOf(hostKeyFile(options.keyTypes().getFirst()));
    }

    /** Adds a line to the user's {@code authorized_keys}. */
    public void authorize(String line) {
        Path file = directory.resolve("authorized_keys");
        Programs.write(file, Programs.read(file) + line.strip() + "\n");
    }

    /** How many logins it has accepted, over all its starts. */
    public long logins() {
        return logLines(isDropbear() ? Dropbear.LOGGED_IN : "Accepted ");
    }

    public String log() {
        return Programs.read(directory.resolve("log"));
    }

    /** What logins have started, and is still running. */
    public List<ProcessHandle> processes() {
        return HostProcesses.of(directory);
    }

    public boolean hasConnections() {
        return sshd.children().findAny().isPresent();
    }

    /** Kills the server's end of every connection. It goes on listening. */
    public void cutConnections() {
        List<ProcessHandle> connections = new ArrayList<>();
        for (ProcessHandle child : sshd.children().toList()) {
            connections.add(child);
            child.children().filter(SshHost::isServer).forEach(connections::add);
        }
        connections.forEach(ProcessHandle::destroyForcibly);
    }

    /** Stops listening, and cuts every connection. Detached processes run on. */
    public void stop() {
        if (sshd != null && sshd.isAlive()) {
            // Frozen first, or a client that is cut off could log in again before it has died.
            Programs.run("sh", "-c", "kill -STOP " + sshd.pid());
            cutConnections();
            sshd.destroyForcibly().onExit().join();
        }
    }

    /** Starts a stopped host, with these lines of {@code sshd_config} before all others. */
    public void start(String... config) {
        configure(config);
        launch();
        awaitListening();
    }

    /** Starts again with a second address, and returns its port there. */
    public int listenAlsoOn(String ipv6) throws IOException {
        int other;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName(ipv6))) {
            other = free.getLocalPort();
        }
        stop();
        start("ListenAddress [" + ipv6 + "]:" + other);
        Programs.waitUntil(ipv6 + " listens", () -> logLines("Server listening on " + ipv6) > 0);
        return other;
    }

    /** Kills everything at once, as a power cut does, and starts again. Only an isolated host gets a new boot id. */
    public void reboot() {
        stop();
        HostProcesses.end(directory);
        Programs.write(directory.resolve("boot_id"), UUID.randomUUID() + "\n");
        start();
    }

    /** Comes back with new host keys, as another machine at this address would. */
    public void replaceHostKeys() {
        stop();
        for (String type : options.keyTypes()) {
            Programs.run("rm", hostKeyFile(type));
            Programs.newKey(hostKeyFile(type), type);
        }
        start();
    }

    void launch() {
        List<String> command = new ArrayList<>();
        if (options.isolated()) {
            String sh = options.sh() == null ? "" : options.sh().toString();
            command.addAll(List.of("unshare", "-rm", "sh", "-c", ISOLATION, "sh", directory.toString(), sh));
        } else if (System.getProperty("user.name").equals("root")) {
            // Root's sshd insists on this directory, which only its service would make.
            Programs.run("mkdir", "-p", "/run/sshd");
        }
        command.addAll(
                isDropbear()
                        ? Dropbear.command(this, directory, options)
                        : List.of(Sshd.PROGRAM.toString(), "-D", "-e", "-f", directory + "/sshd_config"));
        try {
            sshd = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(
                            directory.resolve("log").toFile()))
                    .start();
            sshd.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        starts++;
    }

    void awaitListening() {
        Programs.waitUntil(address + " listens", () -> {
            if (!sshd.isAlive()) {
                throw new IllegalStateException("sshd did not start: " + log());
            }
            // sshd may spell an IPv6 address in another way.
            String listening = "Server listening on " + (isIpv6() ? "" : address);
            return logLines(isDropbear() ? Dropbear.LISTENING : listening) >= starts;
        });
    }

    private void configure(String... first) {
        List<String> lines = new ArrayList<>(List.of(first));
        lines.addAll(options.sshdConfig());
        String path = options.programs() == null ? "" : " PATH=" + options.programs();
        options.keyTypes().forEach(type -> lines.add("HostKey " + hostKeyFile(type)));
        lines.addAll(List.of(
                "ListenAddress " + (isIpv6() ? "[" + address + "]" : address) + ":" + port,
                "AuthorizedKeysFile " + directory.resolve("authorized_keys"),
                // A service must not become a unit of the machine that runs the tests.
                "SetEnv SLIPWAY_SUPERVISOR=script HOME=" + home() + " " + HostProcesses.MARK + "=" + directory + "/"
                        + path + " POWERSHELL_TELEMETRY_OPTOUT=1 POWERSHELL_UPDATECHECK=Off",
                "PasswordAuthentication " + (options.isolated() ? "yes" : "no"),
                "KbdInteractiveAuthentication no",
                "PermitUserRC no",
                "PidFile none",
                "StrictModes no",
                "MaxStartups 200"));
        if (Sshd.PENALISES) {
            lines.add("PerSourcePenalties no");
        }
        Programs.write(directory.resolve("sshd_config"), String.join("\n", lines) + "\n");
    }

    private boolean isIpv6() {
        return address.contains(":");
    }

    private boolean isDropbear() {
        return options.dropbear() != null;
    }

    private long logLines(String text) {
        return log().lines()
                .filter(line -> isDropbear() ? line.contains(text) : line.startsWith(text))
                .count();
    }

    private static boolean isServer(ProcessHandle process) {
        try {
            return Programs.read(Path.of("/proc/" + process.pid() + "/comm")).startsWith("sshd");
        } catch (UncheckedIOException gone) {
            return false;
        }
    }
}
