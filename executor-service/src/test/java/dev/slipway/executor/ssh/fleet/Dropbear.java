package dev.slipway.executor.ssh.fleet;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Dropbear in OpenSSH's place. It reads no configuration file, and finds keys only in the user's home. */
final class Dropbear {
    static final String LISTENING = "Not backgrounding";
    static final String LOGGED_IN = "auth succeeded";

    private Dropbear() {}

    static List<String> command(SshHost host, Path directory, HostOptions options) {
        Path key = directory.resolve("dropbear_ed25519");
        Programs.run(
                Programs.find("dropbearconvert").orElse(Path.of("/usr/lib/dropbear/dropbearconvert")),
                "openssh",
                "dropbear",
                host.hostKeyFile("ed25519"),
                key);
        Path authorized = host.home().resolve(".ssh/authorized_keys");
        if (!Files.exists(authorized)) {
            Programs.write(authorized, Programs.read(directory.resolve("authorized_keys")));
            Programs.run("chmod", "-R", "go-w", host.home());
        }
        String path = options.programs() == null ? "" : " PATH=" + options.programs();
        return List.of(
                options.dropbear().toString(),
                "-F",
                "-E",
                "-P",
                directory.resolve("pid").toString(),
                "-r",
                key.toString(),
                "-p",
                host.address() + ":" + host.port(),
                "-c",
                "export " + HostProcesses.MARK + "=" + directory + "/" + path
                        + "; exec /bin/sh -c \"$SSH_ORIGINAL_COMMAND\"");
    }
}
