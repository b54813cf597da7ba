package dev.slipway.executor.claims;

import dev.slipway.contracts.bundle.CachedBlobs;
import dev.slipway.contracts.crypto.Sealer;
import dev.slipway.contracts.messages.BatchReady;
import dev.slipway.contracts.messages.Message;
import dev.slipway.contracts.state.ExecutorCalls;
import dev.slipway.contracts.state.StateClient;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.ClaimRequest;
import dev.slipway.executor.ExecutorSettings;
import dev.slipway.executor.localexec.LocalCommands;
import dev.slipway.executor.plugin.PluginSettings;
import dev.slipway.executor.plugin.Plugins;
import dev.slipway.executor.provider.BuiltInProviders;
import dev.slipway.executor.provider.ProviderSteps;
import dev.slipway.executor.ssh.SshHosts;
import dev.slipway.executor.step.BatchRunner;
import dev.slipway.executor.terraform.TerraformSteps;
import dev.slipway.executor.workplace.LocalPolicy;
import dev.slipway.executor.workplace.Workplaces;
import dev.slipway.operations.Draining;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.common.annotation.Blocking;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.jboss.logging.Logger;

/** Claims the batches that a pool's topic announces. They wait for a place here, so no run blocks a partition. */
@ApplicationScoped
public class StepsConsumer {
    private static final Logger LOG = Logger.getLogger(StepsConsumer.class);

    private final String name =
            ProcessHandle.current().pid() + "-" + HexFormat.of().formatHex(Sealer.randomBytes(4));
    private final String pool;
    private final Places places;
    private final Thread claimer = Thread.ofPlatform().name("claimer").daemon().unstarted(this::claimAll);
    private final ExecutorCalls calls;
    private final LeaseKeeper leases;
    private final ReportSender sender;
    private final BatchRunner runner;
    private final SshHosts hosts;
    private final LocalCommands commands;
    private final TerraformSteps terraform;
    private final Plugins plugins;
    private final Workplaces workplaces;
    private final WorkspaceKeeper keeper;
    private final Heartbeat heartbeat;
    private final Handover handover;
    private final boolean localServer;

    StepsConsumer(ExecutorSettings settings, PluginSettings pluginSettings, LeaseKeeper leases, ReportSender sender) {
        StateClient client = new StateClient(settings.stateUrl(), settings.serviceToken());
        this.pool = settings.pool();
        this.places = new Places(settings.capacity());
        this.calls = new ExecutorCalls(client);
        this.leases = leases;
        this.sender = sender;
        this.handover = new Handover(calls, leases);
        this.hosts = new SshHosts(settings.stepOutputBytes());
        this.commands = new LocalCommands(settings.stepOutputBytes());
        this.terraform = new TerraformSteps(settings.stepOutputBytes());
        this.localServer = settings.localServer();
        Map<String, String> passedOn =
                LocalPolicy.passedOn(System.getenv(), settings.passEnvironment().orElse(List.of()));
        this.plugins = Plugins.of(pluginSettings, passedOn);
        this.workplaces = new Workplaces(
                new LocalPolicy(localServer, settings.localWork(), settings.workspaceDirectory(), passedOn));
        this.keeper = new WorkspaceKeeper(name, calls, workplaces, this::offerPinned);
        this.heartbeat = new Heartbeat(name, settings, calls, places::busy);
        this.runner = new BatchRunner(
                hosts,
                commands,
                terraform,
                new ProviderSteps(BuiltInProviders.all(), plugins),
                workplaces,
                new CachedBlobs(new PatientBlobs(client)));
    }

    @Incoming("steps-in")
    @Blocking
    void consume(List<String> records) {
        places.offer(Message.parseAll(records, BatchReady.class).stream()
                .map(ready -> new Places.Place(ready.run(), ready.batch()))
                .toList());
    }

    void begin(@Observes StartupEvent event) {
        claimer.start();
        keeper.start();
        heartbeat.start();
    }

    void drain(@Observes @Priority(Draining.EXECUTOR) Draining draining) {
        handover.drain(draining);
    }

    int sshConnections() {
        return hosts.connections();
    }

    void stop(@Observes ShutdownEvent event) {
        claimer.interrupt();
        heartbeat.stop();
        keeper.stop();
        leases.letGoOfAll();
        hosts.close();
        plugins.close();
        commands.awaitStopped();
        terraform.awaitStopped();
        workplaces.close();
    }

    /** The batches of the workspaces come without their runs' names, and take their turns as if they were of one. */
    private void offerPinned(List<String> batches) {
        places.offer(batches.stream().map(batch -> new Places.Place("", batch)).toList());
    }

    private void claimAll() {
        try {
            while (true) {
                List<Places.Place> reserved = places.take();
                handover.unlessBegun(() -> take(reserved));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void take(List<Places.Place> reserved) {
        Map<String, Claim> claims = new HashMap<>();
        claim(reserved.stream().map(Places.Place::batch).distinct().toList())
                .forEach(claim -> claims.put(claim.batch(), claim));
        for (Places.Place place : reserved) {
            Claim claim = claims.remove(place.batch());
            if (claim == null) {
                places.vacate(place);
            } else {
                start(claim, () -> places.vacate(place));
            }
        }
    }

    private List<Claim> claim(List<String> batches) {
        try {
            return calls.claim(new ClaimRequest(name, pool, localServer, batches));
        } catch (RuntimeException e) {
            LOG.warnf("Cannot claim %d batches, which will be announced again: %s", batches.size(), e.getMessage());
            return List.of();
        }
    }

    private void start(Claim claim, Runnable vacate) {
        HeldBatch batch = new HeldBatch(claim, sender.outbox(claim), sender::storeNow, leases::hurry, vacate);
        batch.start(() -> runner.run(batch));
        leases.keep(batch);
    }
}
