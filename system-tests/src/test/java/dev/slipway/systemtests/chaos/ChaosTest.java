package dev.slipway.systemtests.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.systemtests.harness.Cluster;
import dev.slipway.systemtests.harness.DoubledCluster;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Short rounds of {@code ./dev chaos}. They leave Kafka and PostgreSQL running, since other tests share them. */
@SystemTest
final class ChaosTest {
    @Test
    void overlappingFaultsBreakNoPromise(Lab lab, Cluster cluster) throws Exception {
        List<Fault> faults = List.of(
                Fault.PAUSE_EXECUTOR,
                Fault.CUT_SSH,
                Fault.UNREADABLE_MESSAGE,
                Fault.PAUSE_GATEWAY,
                Fault.KILL_PLANNER,
                Fault.KILL_STATE);

        assertThat(round(lab, cluster).play(faults, new Random(1))).isEmpty();
    }

    @Test
    @Tag("slow")
    void withoutTheHostsMarkersTheJudgeFindsAScriptThatRanTwice(Lab lab, Cluster cluster) throws Exception {
        assertThat(round(lab, cluster).play(List.of(Fault.KILL_EXECUTORS_AND_ERASE_MARKERS), new Random(1)))
                .extracting(Judge.Finding::breach)
                .contains(Judge.Breach.RAN_TWICE);
    }

    private static Round round(Lab lab, Cluster cluster) throws IOException {
        return new Round(lab.closeLater(new DoubledCluster(cluster)).running(), lab.hosts(6));
    }
}
