package dev.slipway.executor.ssh.fleet;

import java.nio.file.Path;
import java.util.List;

/**
 * How a fleet's hosts differ from plain OpenSSH, logging in the user who runs the tests.
 *
 * @param sshdConfig lines that outrank the fleet's own
 * @param isolated see {@link #ownAccounts}
 * @param sh what an isolated host has as {@code /bin/sh}, or null for the machine's own
 * @param programs the only directory on a login's {@code PATH}, or null for the usual ones
 * @param dropbear the server to run in OpenSSH's place, or null
 * @param user the name of an isolated host's user
 */
public record HostOptions(
        List<String> sshdConfig,
        List<String> keyTypes,
        boolean isolated,
        Path loginShell,
        Path sh,
        Path programs,
        Path dropbear,
        String user) {
    public static HostOptions plain() {
        return new HostOptions(List.of(), List.of("ed25519"), false, Path.of("/bin/sh"), null, null, null, "deploy");
    }

    /**
     * Hosts in namespaces of their own. Each has an ordinary user with {@link SshFleet#PASSWORD}, even when root runs
     * the tests, and a boot id that changes when it starts. See {@link SshFleet#canIsolate}.
     */
    public static HostOptions ownAccounts() {
        return new HostOptions(List.of(), List.of("ed25519"), true, Path.of("/bin/sh"), null, null, null, "deploy");
    }

    public HostOptions withConfig(String... lines) {
        return new HostOptions(List.of(lines), keyTypes, isolated, loginShell, sh, programs, dropbear, user);
    }

    /** Types as {@code ssh-keygen -t} takes them. */
    public HostOptions withKeyTypes(String... types) {
        return new HostOptions(sshdConfig, List.of(types), isolated, loginShell, sh, programs, dropbear, user);
    }

    public HostOptions withLoginShell(Path shell) {
        return new HostOptions(sshdConfig, keyTypes, true, shell, sh, programs, dropbear, user);
    }

    public HostOptions withSh(Path shell) {
        return new HostOptions(sshdConfig, keyTypes, true, loginShell, shell, programs, dropbear, user);
    }

    public HostOptions withPrograms(Path directory) {
        return new HostOptions(sshdConfig, keyTypes, isolated, loginShell, sh, directory, dropbear, user);
    }

    public HostOptions withDropbear(Path program) {
        return new HostOptions(sshdConfig, keyTypes, true, loginShell, sh, programs, program, user);
    }

    /** Hosts with {@link #ownAccounts}, whose user has this name. */
    public HostOptions withUser(String name) {
        return new HostOptions(sshdConfig, keyTypes, true, loginShell, sh, programs, dropbear, name);
    }
}
