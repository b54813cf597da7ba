package dev.slipway.executor.ssh;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.slipway.executor.ssh.fleet.HostOptions;
import dev.slipway.executor.ssh.fleet.Programs;
import dev.slipway.executor.ssh.fleet.SshFleet;
import java.nio.file.Path;
import java.util.Optional;

/** The hosts that the shell code must work on. One that this machine cannot provide is skipped. */
enum HostKind {
    /** The user who runs the tests, often root, with the machine's own {@code sh}. */
    NATIVE,
    DASH,
    BASH,
    /** Every program is BusyBox's, as on Alpine. */
    BUSYBOX;

    private static final boolean CAN_ISOLATE = SshFleet.canIsolate();

    HostOptions options(Path scratch) {
        return switch (this) {
            case NATIVE -> HostOptions.plain();
            case DASH -> ordinaryUser().withSh(program("dash"));
            case BASH -> ordinaryUser().withSh(program("bash")).withLoginShell(program("bash"));
            case BUSYBOX -> {
                Programs.run(program("busybox"), "--install", "-s", scratch);
                yield ordinaryUser().withSh(program("busybox")).withPrograms(scratch);
            }
        };
    }

    static HostOptions ordinaryUser() {
        assumeTrue(CAN_ISOLATE, "This machine allows no user namespaces.");
        return HostOptions.ownAccounts();
    }

    static Path program(String name) {
        Optional<Path> found = Programs.find(name);
        assumeTrue(found.isPresent(), name + " is not installed.");
        return found.get();
    }
}
