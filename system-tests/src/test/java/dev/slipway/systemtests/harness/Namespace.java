package dev.slipway.systemtests.harness;

import dev.slipway.executor.ssh.fleet.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The network and mount namespaces that the tests of the package {@code clouds} share, with everything that they start.
 * Any user can listen on any port there. Closing what a method returns undoes its change.
 */
public final class Namespace {
    private Namespace() {}

    /** Whether {@code namespace/bin/java} made the network namespace that this JVM is in. */
    public static boolean isEntered() {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/ns/net"))
                    .toString()
                    .equals(System.getenv("TEST_NAMESPACE"));
        } catch (IOException notLinux) {
            return false;
        }
    }

    /** Makes every address of an IPv4 or IPv6 prefix, such as {@code fd25::/64}, an address of this machine. */
    public static AutoCloseable route(String prefix) {
        requireEntered();
        Path ip = Programs.find("ip").orElseThrow();
        Programs.run(ip, "route", "add", "local", prefix, "dev", "lo");
        return () -> Programs.run(ip, "route", "delete", "local", prefix, "dev", "lo");
    }

    /** Shows other text in a file that exists, such as {@code /etc/resolv.conf}. Call it before starting hosts. */
    public static AutoCloseable cover(Path file, String text) throws IOException {
        requireEntered();
        Path copy = Files.writeString(Files.createTempFile("slipway-test-", ".cover"), text);
        Programs.run("chmod", "a+r", copy);
        Programs.run("mount", "--no-mtab", "--bind", copy, file);
        return () -> {
            Programs.run("umount", "--no-mtab", "--lazy", file);
            Files.delete(copy);
        };
    }

    private static void requireEntered() {
        if (!isEntered()) {
            throw new IllegalStateException("Only a test of the package clouds may change routes and mounts.");
        }
    }
}
