package dev.slipway.planner.apply;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.provisioners.Action;
import dev.slipway.configuration.provisioners.Provisioner;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.Provisioning;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StateEffect;
import dev.slipway.contracts.work.BatchInput;
import dev.slipway.contracts.work.Connection;
import dev.slipway.contracts.work.RunScripts;
import dev.slipway.contracts.work.Upload;
import dev.slipway.contracts.work.Work;
import dev.slipway.planner.engine.Ids;
import java.util.ArrayList;
import java.util.List;

/** Turns an instance's provisioners into the batch that an executor runs. */
final class ProvisionerBatches {
    private ProvisionerBatches() {}

    static NewBatch of(RunSnapshot run, String address, List<Provisioner> provisioners, List<String> secrets) {
        Ids ids = new Ids(run);
        String id = ids.batch(address, Ids.Purpose.PROVISION);
        List<BatchInput.Step> steps = new ArrayList<>();
        for (Provisioner provisioner : provisioners) {
            Work work = work(
                    provisioner.action(), connection(provisioner, run.settings().caller()));
            steps.add(new BatchInput.Step(
                    Ids.step(id, steps.size()), provisioner.timeout(), provisioner.continueOnFailure(), work));
        }
        var first = requireNonNull(provisioners.getFirst().connection());
        return new NewBatch(
                id,
                run.settings().pool(),
                ids.route(first.host() + ":" + first.port()),
                address,
                new BatchInput(steps, secrets, null),
                new StateEffect.Provision(Provisioning.NOT_BEGUN));
    }

    private static Work work(Action action, Connection connection) {
        return switch (action) {
            case Action.UploadContent upload -> new Upload(connection, upload.destination(), upload.content(), null);
            case Action.UploadSource upload ->
                new Upload(
                        connection,
                        upload.destination(),
                        null,
                        new Upload.Source(upload.path(), upload.name(), upload.contentsOnly(), upload.live()));
            case Action.RunLocal local -> throw new IllegalArgumentException("local-exec has no host");
            case Action.RunInline inline ->
                new RunScripts(connection, List.of(new RunScripts.Script(inline.text(), null, false)));
            case Action.RunFiles files ->
                new RunScripts(
                        connection,
                        files.paths().stream()
                                .map(path -> new RunScripts.Script(null, path, files.live()))
                                .toList());
        };
    }

    private static Connection connection(Provisioner provisioner, Caller caller) {
        var given = requireNonNull(provisioner.connection());
        String agent =
                Boolean.FALSE.equals(given.agent()) ? "" : caller.environment().getOrDefault("SSH_AUTH_SOCK", "");
        return new Connection(
                given.host(),
                given.port(),
                given.user(),
                given.password(),
                given.privateKey(),
                given.privateKeyPassphrase(),
                given.certificate(),
                given.hostKey(),
                agent.isEmpty() ? null : agent,
                given.agentIdentity(),
                given.scriptPath(),
                given.timeout(),
                given.reuse());
    }
}
