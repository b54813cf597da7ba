package dev.slipway.executor.ssh.fleet;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;

/**
 * A new Debian machine with real systemd, logind, sshd, sudo and Python, in namespaces of its own. The users
 * {@code root} and {@link #USER} log in with one key. Only its sshd can be reached, and only from loopback.
 */
public final class SystemdHost implements AutoCloseable {
    /** An ordinary user, with bash, no password and no right to sudo until a test gives one. */
    public static final String USER = "app";

    private static final Path IMAGE = Path.of(
            Objects.requireNonNullElse(
                    System.getenv("XDG_CACHE_HOME"), System.getenv().getOrDefault("HOME", "/tmp") + "/.cache"),
            "slipway/tools/systemd-host");

    private final Path directory;
    private final Path key;
    private final SocketForwarder forwarder;
    private final Process launcher;

    private SystemdHost() throws IOException {
        directory = Files.createTempDirectory("systemd-host").toRealPath();
        key = Programs.newKey(directory.resolve("id_ed25519"), "ed25519");
        Path script = Programs.copyResource("systemd-host.sh", directory.resolve("systemd-host.sh"));
        forwarder = new SocketForwarder(directory.resolve("door/ssh"));
        launcher = new ProcessBuilder(
                        "bash", script.toString(), IMAGE.resolve("tree").toString(), directory.toString())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("log").toFile())
                .start();
    }

    /** Boots one, or skips the test where this machine cannot. */
    public static SystemdHost start() {
        assumeTrue(System.getProperty("user.name").equals("root"), "Only root can boot a host with systemd.");
        assumeTrue(Files.exists(IMAGE.resolve(".installed")), "./dev test has not built " + IMAGE + ".");
        assumeTrue(
                Files.isWritable(Path.of("/sys/fs/cgroup/cgroup.procs"))
                        || Files.isWritable(Path.of("/sys/fs/cgroup/systemd/cgroup.procs")),
                "This machine has no cgroups that systemd could use.");
        assumeTrue(canMount(), "This machine allows no new namespaces, or no overlay mounts.");
        SystemdHost host;
        try {
            host = new SystemdHost();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        try {
            host.awaitBootAfter("");
            return host;
        } catch (RuntimeException e) {
            host.close();
            throw e;
        }
    }

    private static boolean canMount() {
        try {
            Programs.run("unshare", "-mnpf", "--mount-proc", "sh", "-c", """
                    mount -t tmpfs tmpfs /run && cd /run && mkdir a b c &&
                      mount -t overlay overlay -o lowerdir=a,upperdir=b,workdir=c a""");
            return true;
        } catch (IllegalStateException | UncheckedIOException e) {
            return false;
        }
    }

    public String address() {
        return InetAddress.getLoopbackAddress().getHostAddress();
    }

    public int port() {
        return forwarder.port();
    }

    public Path privateKeyFile() {
        return key;
    }

    public String privateKey() {
        return Programs.read(key);
    }

    /** Runs a script there as root, with no login, and returns what it printed. It must succeed. */
    public String sh(String script) {
        long init = init().orElseThrow(() -> new IllegalStateException("The host is down."))
                .pid();
        // A shutdown stops every process before it kills them. An nsenter that forks would stop with its child, and
        // never wake to reap it, which holds the shutdown up for ever. So a shell, which stays outside, does the fork.
        return Programs.run(
                "nsenter",
                "--no-fork",
                "--target=" + init,
                "--all",
                "--root",
                "--wd",
                "env",
                "-i",
                "PATH=/usr/sbin:/usr/bin",
                "HOME=/root",
                "sh",
                "-c",
                "sh -c \"$0\"; exit",
                script);
    }

    /** False too while the host is down. */
    public boolean succeeds(String script) {
        try {
            sh(script);
            return true;
        } catch (IllegalStateException failed) {
            return false;
        }
    }

    /** Lets {@link #USER} use sudo with no password. */
    public void allowSudo() {
        sh("echo '" + USER + " ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/test");
    }

    /** Lets {@link #USER} use sudo with this password, which must have no single quote. */
    public void allowSudo(String password) {
        sh("echo '%1$s ALL=(ALL) ALL' >/etc/sudoers.d/test && echo '%1$s:%2$s' | chpasswd".formatted(USER, password));
    }

    public String bootId() {
        return sh("cat /proc/sys/kernel/random/boot_id").strip();
    }

    /** Shuts down in good order, and returns when users can log in again. */
    public void reboot() {
        String before = bootId();
        // The shutdown may end the command before it has answered.
        succeeds("systemctl reboot");
        awaitBootAfter(before);
    }

    /** Waits until users can log in under another boot id than this one. */
    public void awaitBootAfter(String bootId) {
        Programs.waitUntil("the host with systemd is up", () -> {
            String log = Programs.read(directory.resolve("log"));
            if (!launcher.isAlive()
                    || (!log.isEmpty() && launcher.children().findAny().isEmpty())) {
                throw new IllegalStateException("The host with systemd did not boot: " + log);
            }
            return succeeds(
                    "[ \"$(cat /proc/sys/kernel/random/boot_id)\" != '" + bootId
                            + "' ] && until systemctl is-active multi-user.target; do sleep 0.1; [ $((n += 1)) -lt 20 ] || exit; done");
        });
    }

    /** Its first process: the nearest descendant that is called systemd. */
    private Optional<ProcessHandle> init() {
        return launcher.descendants()
                .filter(process -> isSystemd(process)
                        && process.parent().filter(SystemdHost::isSystemd).isEmpty())
                .findFirst();
    }

    private static boolean isSystemd(ProcessHandle process) {
        try {
            return Programs.read(Path.of("/proc/" + process.pid() + "/comm")).equals("systemd\n");
        } catch (UncheckedIOException gone) {
            return false;
        }
    }

    /** The launcher clears everything away when its input closes, so also if this JVM is killed. */
    @Override
    public void close() {
        try (forwarder) {
            launcher.getOutputStream().close();
            launcher.onExit().join();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
