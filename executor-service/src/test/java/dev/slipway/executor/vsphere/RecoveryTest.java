package dev.slipway.executor.vsphere;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.step.TestBatch;
import dev.slipway.executor.vsphere.lab.Simulator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The simulator takes two machines of one name, so a cloning that was repeated would show. */
final class RecoveryTest extends Bench {
    private static final String SEARCH = "<instanceUuid>true<";

    @Test
    void theNextExecutorWaitsForACloningThatStillRuns() throws InterruptedException {
        vcenter.next(CLONE, Simulator.Fault.SLOW_HOLD);
        TestBatch next = interruptedAt(CLONE).takenOver();

        next.start();
        awaitMore(3, "FindByUuid", SEARCH);
        assertThat(vcenter.machines()).isEmpty();
        vcenter.release();

        assertOneMachine(success(outcome(next)));
    }

    @Test
    void aLaterRunWaitsForItTooAndFinishesTheClone() throws InterruptedException {
        vcenter.next(CLONE, Simulator.Fault.SLOW_HOLD);
        ResourceObject intent = interruptedAt(CLONE).intent().orElseThrow();

        CompletableFuture<List<ResourceObject>> adopted = CompletableFuture.supplyAsync(
                () -> rig.nextRun().refresh(MACHINE, List.of(intent)), Thread::startVirtualThread);
        awaitMore(2, "FindByUuid", SEARCH);
        vcenter.release();

        ResourceObject bare = adopted.join().getFirst();
        assertThat(attributes(bare).flag("reboot_required")).isTrue();
        assertOneMachine(rig.apply(MACHINE, bare, body()));
    }

    @Test
    void theNextExecutorCarriesOnAfterEachStep() throws InterruptedException {
        vcenter.next(RECONFIGURE, Simulator.Fault.SLOW_HOLD)
                .next(CUSTOMISE, Simulator.Fault.SLOW_HOLD)
                .next("PowerOnVM_Task", Simulator.Fault.SLOW_HOLD);
        TestBatch batch = interruptedAt(RECONFIGURE);

        for (String method : List.of(CUSTOMISE, "PowerOnVM_Task")) {
            batch = batch.takenOver();
            Thread executor = batch.start();
            awaitMore(2, "RetrievePropertiesEx", "<type>Task<");
            vcenter.release();
            interruptAt(method, executor);
        }
        vcenter.release();

        assertOneMachine(success(batch.takenOver().run().getFirst()));
        assertThat(vcenter.methods()).containsOnlyOnce("PowerOnVM_Task");
        assertThat(count(RECONFIGURE, "<fileOperation>create<")).isEqualTo(1);
    }

    @Test
    void aLostReplyIsLookedInto() {
        vcenter.next(CLONE, Simulator.Fault.LOSE);

        assertOneMachine(rig.create(MACHINE, body()));
    }

    @Test
    void aFullDatastoreIsNamedAndLeavesNothing() {
        vcenter.next(CLONE, Simulator.Fault.NO_SPACE);

        StepResult result = rig.change(MACHINE, null, body()).run().getFirst();

        assertThat(failure(result))
                .contains("could not clone debian as web", "Insufficient disk space on datastore 'LocalDS_0'");
        assertThat(result.object()).isNull();
        assertThat(vcenter.machines()).isEmpty();
    }

    @Test
    void aFleetSharesItsPollsAndARequestThatNeverArrivedIsSentAgain() {
        vcenter.next(CLONE, Simulator.Fault.UNAVAILABLE);
        List<TestBatch> batches = IntStream.range(0, 20)
                .mapToObj(i -> rig.change(MACHINE, null, machine("web-" + i, "", NO_WAIT)))
                .toList();

        batches.forEach(TestBatch::start);

        List<ResourceObject> fleet =
                batches.stream().map(batch -> success(outcome(batch))).toList();
        assertThat(vcenter.machines())
                .hasSize(20)
                .extracting(Simulator.Machine::name)
                .doesNotHaveDuplicates();
        assertThat(vcenter.requests(CLONE)).hasSize(21);
        long before = count("RetrievePropertiesEx", "");
        assertThat(rig.refresh(MACHINE, fleet)).doesNotContainNull();
        assertThat(count("RetrievePropertiesEx", "") - before).isLessThan(fleet.size());
    }

    private String body() {
        return machine(
                "web",
                LINUX,
                "wait_for_guest_net_routable = false\nnum_cpus = 2\n" + disk("disk0", 0, 2, "")
                        + disk("disk1", 1, 1, ""));
    }

    private TestBatch interruptedAt(String method) throws InterruptedException {
        TestBatch batch = rig.change(MACHINE, null, body());
        interruptAt(method, batch.start());
        return batch;
    }

    private void interruptAt(String method, Thread executor) throws InterruptedException {
        await(method, () -> vcenter.methods().contains(method));
        executor.interrupt();
        executor.join();
    }

    private void assertOneMachine(ResourceObject object) {
        Attributes machine = attributes(object);
        assertThat(vcenter.machines()).containsExactly(new Simulator.Machine(machine.string("id"), "poweredOn", "web"));
        assertThat(vcenter.requests(CLONE)).hasSize(1);
        assertThat(machine.string("default_ip_address")).isEqualTo("192.0.2.10");
        assertThat(machine.flag("reboot_required")).isFalse();
        rig.assertSettled(MACHINE, object, body());
    }
}
