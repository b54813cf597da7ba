package dev.slipway.executor.ssh.fleet;

import java.nio.file.Path;

/** The machine's OpenSSH server. */
final class Sshd {
    static final Path PROGRAM = Programs.find("sshd")
            .orElseThrow(() -> new IllegalStateException("The tests need sshd. Install openssh-server."));

    /** From 9.8 on it shuts out an address whose logins fail or are cut, as those of the tests are. */
    static final boolean PENALISES = !Programs.run(
                    "sh", "-c", "\"$0\" -t -f /dev/null -h /dev/null -o PerSourcePenalties=no || true", PROGRAM)
            .contains("Bad configuration option");

    private Sshd() {}
}
