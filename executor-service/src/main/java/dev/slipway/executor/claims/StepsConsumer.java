package dev.slipway.executor.claims;

import dev.slipway.contracts.bundle.CachedBlobs;
import dev.slipway.contracts.crypto.Sealer;
import dev.slipway.contracts.messages.BatchReady;
import dev.slipway.contracts.messages.Message;
import dev.slipway.contracts.state.ExecutorCalls;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.contracts.state.StateClient;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.ClaimRequest;
import dev.slipway.executor.ExecutorSettings;
import dev.slipway.executor.localexec.LocalCommands;
import dev.slipway.executor.provider.BuiltInProviders;
import dev.slipway.executor.provider.ProviderSteps;
import dev.slipway.executor.ssh.SshHosts;
import dev.slipway.executor.step.BatchRunner;
import dev.slipway.executor.terraform.TerraformSteps;
import dev.slipway.executor.workplace.LocalPolicy;
import dev.slipway.executor.workplace.Workplaces;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.common.annotation.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.jboss.logging.Logger;

/** Claims the batches that a pool's topic announces. It returns once they have started, so a long step blocks nothing. */
@ApplicationScoped
public class StepsConsumer {
    private static final Logger LOG = Logger.getLogger(StepsConsumer.class);

    private final String name =
            ProcessHandle.current().pid() + "-" + HexFormat.of().formatHex(Sealer.randomBytes(4));
    private final String pool;
    private final Semaphore room;
    private final ExecutorCalls calls;
    private final LeaseKeeper leases;
    private final ReportSender sender;
    private final BatchRunner runner;
    private final SshHosts hosts;
    private final LocalCommands commands;
    private final TerraformSteps terraform;
    private final Workplaces workplaces;
    private final WorkspaceKeeper keeper;
    private final boolean localServer;

    StepsConsumer(ExecutorSettings settings, LeaseKeeper leases, ReportSender sender) {
        StateClient client = new StateClient(settings.stateUrl(), settings.serviceToken());
        this.pool = settings.pool();
        this.room = new Semaphore(settings.capacity());
        this.calls = new ExecutorCalls(client);
        this.leases = leases;
        this.sender = sender;
        this.hosts = new SshHosts(settings.stepOutputBytes());
        this.commands = new LocalCommands(settings.stepOutputBytes());
        this.terraform = new TerraformSteps(settings.stepOutputBytes());
        this.localServer = settings.localServer();
        this.workplaces = new Workplaces(new LocalPolicy(
                localServer,
                settings.localWork(),
                settings.workspaceDirectory(),
                LocalPolicy.passedOn(System.getenv(), settings.passEnvironment().orElse(List.of()))));
        this.keeper = new WorkspaceKeeper(name, calls, workplaces, this::takeIfFree);
        this.runner = new BatchRunner(
                hosts,
                commands,
                terraform,
                new ProviderSteps(BuiltInProviders.all()),
                workplaces,
                new CachedBlobs(new PatientBlobs(client)));
    }

    @Incoming("steps-in")
    @Blocking
    void consume(List<String> records) throws InterruptedException {
        List<String> waiting = Message.parseAll(records, BatchReady.class).stream()
                .map(BatchReady::batch)
                .distinct()
                .toList();
        while (!waiting.isEmpty()) {
            int places = reserve(waiting.size());
            take(waiting.subList(0, places));
            waiting = waiting.subList(places, waiting.size());
        }
    }

    void begin(@Observes StartupEvent event) {
        keeper.start();
    }

    void stop(@Observes ShutdownEvent event) {
        keeper.stop();
        leases.letGoOfAll();
        hosts.close();
        commands.awaitStopped();
        terraform.awaitStopped();
        workplaces.close();
    }

    private void takeIfFree(List<String> batches) {
        int places = 0;
        while (places < batches.size() && room.tryAcquire()) {
            places++;
        }
        if (places > 0) {
            take(batches.subList(0, places));
        }
    }

    /** Takes batches that each have a place reserved. */
    private void take(List<String> batches) {
        List<Claim> claims = claim(batches);
        room.release(batches.size() - claims.size());
        claims.forEach(this::start);
    }

    /** Waits for one place, and takes as many more as are free. */
    private int reserve(int wanted) throws InterruptedException {
        room.acquire();
        int places = 1;
        while (places < wanted && room.tryAcquire()) {
            places++;
        }
        return places;
    }

    private List<Claim> claim(List<String> batches) {
        try {
            return calls.claim(new ClaimRequest(name, pool, localServer, batches));
        } catch (RefusedException e) {
            LOG.warnf("Cannot claim %d batches, which will be announced again: %s", batches.size(), e.getMessage());
            return List.of();
        }
    }

    private void start(Claim claim) {
        HeldBatch batch = new HeldBatch(claim, sender.outbox(claim), sender::storeNow, leases::hurry, room::release);
        batch.start(() -> runner.run(batch));
        leases.keep(batch);
    }
}
