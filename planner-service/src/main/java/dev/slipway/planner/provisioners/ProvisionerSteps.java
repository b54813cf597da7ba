package dev.slipway.planner.provisioners;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.evaluation.Secrets;
import dev.slipway.configuration.provisioners.Action;
import dev.slipway.configuration.provisioners.Manner;
import dev.slipway.configuration.provisioners.Provisioner;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.planning.Provisioners;
import dev.slipway.contracts.work.Connection;
import dev.slipway.contracts.work.ManageService;
import dev.slipway.contracts.work.Reboot;
import dev.slipway.contracts.work.RunLocal;
import dev.slipway.contracts.work.RunScripts;
import dev.slipway.contracts.work.Service;
import dev.slipway.contracts.work.Upload;
import dev.slipway.contracts.work.Work;
import java.util.List;
import java.util.Locale;

/** Turns evaluated provisioners into work that an executor understands. */
public final class ProvisionerSteps {
    private ProvisionerSteps() {}

    /** {@code owner} marks the services as one object's. */
    public static Provisioners of(String bundle, List<Provisioner> provisioners, Secrets secrets, String owner) {
        return new Provisioners(
                bundle,
                provisioners.stream()
                        .map(provisioner -> step(provisioner, owner))
                        .toList(),
                secrets.all());
    }

    /** For destroy-time provisioners, among which there is no service. */
    public static Provisioners of(String bundle, List<Provisioner> provisioners, Secrets secrets) {
        return of(bundle, provisioners, secrets, "");
    }

    static String digest(Action action) {
        return Digests.id(action.getClass().getSimpleName(), Json.text(action));
    }

    private static Provisioners.Step step(Provisioner provisioner, String owner) {
        var connection = provisioner.connection();
        return new Provisioners.Step(
                provisioner.type(),
                connection == null ? null : connection.displayHost(),
                provisioner.range().file(),
                provisioner.range().line(),
                digest(provisioner.action()),
                provisioner.manner().timeout(),
                provisioner.manner().retries(),
                provisioner.continueOnFailure(),
                connection != null && !Boolean.FALSE.equals(connection.agent()),
                work(provisioner, owner));
    }

    private static Work work(Provisioner provisioner, String owner) {
        Manner manner = provisioner.manner();
        return switch (provisioner.action()) {
            case Action.UploadContent upload ->
                new Upload(connection(provisioner), upload.destination(), upload.content(), null, manner.sudo());
            case Action.UploadSource upload ->
                new Upload(
                        connection(provisioner),
                        upload.destination(),
                        null,
                        new Upload.Source(upload.path(), upload.name(), upload.contentsOnly(), upload.live()),
                        manner.sudo());
            case Action.RunInline inline ->
                new RunScripts(
                        connection(provisioner),
                        List.of(new RunScripts.Script(inline.text(), null, false)),
                        manner.sudo(),
                        manner.pty(),
                        manner.failFast());
            case Action.RunFiles files ->
                new RunScripts(
                        connection(provisioner),
                        files.paths().stream()
                                .map(path -> new RunScripts.Script(null, path, files.live()))
                                .toList(),
                        manner.sudo(),
                        manner.pty(),
                        manner.failFast());
            case Action.Reboot reboot -> {
                Connection connection = connection(provisioner);
                yield new Reboot(connection, reboot.sudo() && !connection.windows());
            }
            case Action.RunService service ->
                new ManageService(
                        connection(provisioner),
                        manner.sudo(),
                        ManageService.Operation.INSTALL,
                        service(service),
                        owner,
                        0);
            case Action.RunLocal local ->
                new RunLocal(
                        local.command(), local.interpreter(), local.workingDir(), local.environment(), local.quiet());
        };
    }

    private static Service service(Action.RunService given) {
        Action.Readiness ready = given.ready();
        return new Service(
                given.name(),
                given.command(),
                given.workingDir(),
                given.environment(),
                Service.Restart.valueOf(given.restart().replace('-', '_').toUpperCase(Locale.ROOT)),
                ready == null
                        ? null
                        : new Service.Readiness(ready.port(), ready.http(), ready.command(), ready.timeout()));
    }

    private static Connection connection(Provisioner provisioner) {
        return connection(requireNonNull(provisioner.connection()));
    }

    private static Connection connection(dev.slipway.configuration.provisioners.Connection given) {
        var proxy = given.proxy();
        return new Connection(
                given.host(),
                given.port(),
                given.user(),
                given.password(),
                given.privateKey(),
                given.privateKeyPassphrase(),
                given.certificate(),
                given.hostKey(),
                null,
                given.agentIdentity(),
                given.scriptPath(),
                given.timeout(),
                given.reuse(),
                given.windows(),
                given.sudoPassword(),
                given.bastion() == null ? null : connection(given.bastion()),
                proxy == null
                        ? null
                        : new Connection.Proxy(proxy.tls(), proxy.host(), proxy.port(), proxy.user(), proxy.password()),
                Boolean.TRUE.equals(given.agent()));
    }
}
