package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.slipway.systemtests.harness.Cluster;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalBackends;
import dev.slipway.systemtests.harness.Service;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** With the services as separate processes, a run outlasts the loss of any one part. */
@SystemTest
final class ClusterRecoveryTest {
    private Cluster cluster;
    private LongScript script;

    @BeforeEach
    void startScripts(Lab lab, Cluster running) throws IOException {
        cluster = running;
        script = new LongScript(lab, cluster, lab.clusterHosts(2));
    }

    @Test
    void theOtherExecutorTakesOverFromAKilledOne() throws IOException {
        cluster.executorOn(script.lateHost()).kill();
        script.endOneScript();
        script.finish();
    }

    @Test
    void anExecutorThatWakesFromAPauseRepeatsNothing() throws IOException {
        Service paused = cluster.executorOn(script.lateHost());
        paused.signal("STOP");
        try {
            script.endOneScript();
            script.awaitLiveOutput();
        } finally {
            paused.signal("CONT");
        }
        script.finish();
    }

    @Test
    @Tag("slow")
    void otherReplicasShareTheWorkAndTakeOverFromAKilledPlanner(Lab lab) throws IOException {
        Service state = cluster.state().replica();
        lab.closeLater(state::kill);
        Service planner = cluster.planner().replica();
        lab.closeLater(planner::kill);

        cluster.planner().kill();

        script.endOneScript();
        script.finish();
    }

    @Test
    void theStateServiceIsKilled() throws IOException {
        killAndRestart(cluster.state());
    }

    @Test
    void thePlannerIsKilled() throws IOException {
        killAndRestart(cluster.planner());
    }

    @Test
    @Tag("slow")
    void theGatewayIsKilled() throws IOException {
        killAndRestart(cluster.gateway());
    }

    @Test
    void theSshConnectionIsCut() throws IOException {
        script.lateHost().cutConnections();
        script.endOneScript();
        script.finish();
    }

    @Test
    void everyTopicIsDeleted() throws Exception {
        assertThat(cluster.storage().deleteTopics()).hasSizeGreaterThanOrEqualTo(3);
        script.endOneScript();
        script.finish();
    }

    @Test
    @Tag("slow")
    void kafkaIsReplacedByAnEmptyOne() throws IOException {
        assumeTrue(cluster.backends() instanceof LocalBackends, "A new container would have another port");
        LocalBackends backends = (LocalBackends) cluster.backends();
        backends.stopKafka();
        try {
            script.endOneScript();
        } finally {
            backends.startEmptyKafka();
        }
        script.finish();
    }

    private void killAndRestart(Service service) throws IOException {
        service.kill();
        script.endOneScript();
        cluster.running();
        script.finish();
    }
}
