package dev.slipway.executor.ssh;

import dev.slipway.contracts.work.Connection;
import dev.slipway.contracts.work.RunScripts;
import dev.slipway.contracts.work.Upload;
import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.executor.ssh.fleet.SystemdHost;
import java.time.Duration;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jboss.logmanager.LogContext;

/** Builds a test's connection, and the work that uses it. */
final class Target {
    /**
     * Until Quarkus has started, every logger traces, and the SSH library would format each packet. It logs under the
     * names of our subclasses too.
     */
    private static final List<Logger> SSH_LOGS = Stream.of("org.apache.sshd", "dev.slipway.executor.ssh.login")
            .<Logger>map(LogContext.getLogContext()::getLogger)
            .toList();

    static {
        SSH_LOGS.forEach(log -> log.setLevel(Level.WARNING));
    }

    String host;
    int port;
    String user;
    String password;
    String privateKey;
    String passphrase;
    String certificate;
    String hostKey;
    String agentSocket;
    String agentIdentity;
    String scriptPath;
    Duration timeout = Duration.ofSeconds(30);
    boolean reuse = true;
    boolean windows;
    String sudoPassword;
    Target bastion;
    Connection.Proxy proxy;
    boolean forwardAgent;
    boolean sudo;
    boolean pty;
    boolean failFast;

    Target(SshFleet fleet, int index) {
        host = fleet.host(index).address();
        port = fleet.port();
        user = fleet.user();
        privateKey = fleet.privateKey();
    }

    Target(SystemdHost machine, String login) {
        host = machine.address();
        port = machine.port();
        user = login;
        privateKey = machine.privateKey();
    }

    Target(String host, int port, String user) {
        this.host = host;
        this.port = port;
        this.user = user;
    }

    Connection connection() {
        return new Connection(
                host,
                port,
                user,
                password,
                privateKey,
                passphrase,
                certificate,
                hostKey,
                agentSocket,
                agentIdentity,
                scriptPath,
                timeout,
                reuse,
                windows,
                sudoPassword,
                bastion == null ? null : bastion.connection(),
                proxy,
                forwardAgent);
    }

    RunScripts inline(String... lines) {
        return new RunScripts(
                connection(),
                List.of(new RunScripts.Script(String.join("\n", lines) + "\n", null, false)),
                sudo,
                pty,
                failFast);
    }

    RunScripts scripts(String... paths) {
        return new RunScripts(
                connection(),
                Stream.of(paths)
                        .map(path -> new RunScripts.Script(null, path, false))
                        .toList(),
                sudo,
                pty,
                failFast);
    }

    Upload content(String text, String destination) {
        return new Upload(connection(), destination, text, null, sudo);
    }

    Upload source(String source, String destination) {
        String path = source.replaceFirst("/$", "");
        String name = path.substring(path.lastIndexOf('/') + 1);
        return new Upload(
                connection(), destination, null, new Upload.Source(path, name, source.endsWith("/"), false), sudo);
    }
}
