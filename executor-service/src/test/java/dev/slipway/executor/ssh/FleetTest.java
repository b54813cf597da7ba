package dev.slipway.executor.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.executor.ssh.fleet.SshHost;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;

@Execution(CONCURRENT)
class FleetTest {
    private static final int HOSTS = 20;

    @Test
    void everyHostGetsItsPayloadAndLedgerThroughOneLogin() throws Exception {
        try (SshFleet fleet = SshFleet.start(HOSTS);
                SshHosts hosts = new SshHosts(1 << 24);
                ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Callable<List<StepResult>>> batches = IntStream.range(0, HOSTS)
                    .<Callable<List<StepResult>>>mapToObj(index -> () -> provision(hosts, new Target(fleet, index)))
                    .toList();

            for (Future<List<StepResult>> batch : threads.invokeAll(batches)) {
                assertThat(batch.get()).hasSize(6).allMatch(StepResult::succeeded);
            }

            for (SshHost host : fleet.hosts()) {
                assertThat(host.home().resolve("payload")).hasContent("0".repeat(65_536));
                assertThat(host.home().resolve("ledger")).hasContent("1\n2\n3\n4\n5\n");
                assertThat(host.home().resolve(".slipway/staging")).isEmptyDirectory();
                assertThat(host.logins()).isEqualTo(1);
            }
        }
    }

    static List<StepResult> provision(SshHosts hosts, Target target) throws InterruptedException {
        List<StepResult> results = new ArrayList<>();
        try (HostWork work = hosts.begin("run")) {
            results.add(work.run(target.content("0".repeat(65_536), "payload"), new RecordedStep()));
            for (int line = 1; line <= 5; line++) {
                results.add(work.run(target.inline("echo " + line + " >> ledger"), new RecordedStep()));
            }
            work.cleanUp();
        }
        return results;
    }
}
