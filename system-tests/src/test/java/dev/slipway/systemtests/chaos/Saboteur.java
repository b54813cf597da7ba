package dev.slipway.systemtests.chaos;

import dev.slipway.systemtests.harness.DoubledCluster;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.LocalBackends;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Brings faults about. A killed or paused replica comes back in the background, so faults overlap. */
final class Saboteur implements AutoCloseable {
    /** Longer than a lease, and than a consumer's session. */
    private static final Duration PAUSE = Duration.ofSeconds(13);

    private static final List<String> UNREADABLE = List.of(
            "",
            "not JSON",
            "{\"version\":1}",
            "{\"version\":99,\"stack\":\"newer\"}",
            "{\"version\":1,\"batch\":\"none\",\"fence\":1,\"first\":1,\"sealed\":\"?\",\"pool\":\"default\",\"route\":\"r\",\"stack\":\"none\"}");

    private interface Harm {
        void inflict(Service service) throws IOException, InterruptedException;
    }

    private final DoubledCluster cluster;
    private final List<Host> hosts;
    private final Random random;
    private final ExecutorService background = Executors.newVirtualThreadPerTaskExecutor();
    private final Map<Service, Future<?>> recoveries = new HashMap<>();

    Saboteur(DoubledCluster cluster, List<Host> hosts, Random random) {
        this.cluster = cluster;
        this.hosts = hosts;
        this.random = random;
    }

    void strike(Fault fault) throws Exception {
        switch (fault) {
            case KILL_EXECUTOR -> harm(cluster.executors(), Saboteur::kill);
            case KILL_PLANNER -> harm(cluster.planners(), Saboteur::kill);
            case KILL_STATE -> harm(cluster.states(), Saboteur::kill);
            case KILL_GATEWAY -> harm(cluster.gateways(), Saboteur::kill);
            case PAUSE_EXECUTOR -> harm(cluster.executors(), Saboteur::pause);
            case PAUSE_PLANNER -> harm(cluster.planners(), Saboteur::pause);
            case PAUSE_STATE -> harm(cluster.states(), Saboteur::pause);
            case PAUSE_GATEWAY -> harm(cluster.gateways(), Saboteur::pause);
            case RESTART_KAFKA -> {
                backends().stopKafka();
                backends().startEmptyKafka();
            }
            case KILL_POSTGRESQL -> backends().killPostgres();
            case DELETE_TOPICS ->
                whenThereAreTopics(
                        () -> !cluster.cluster().storage().deleteTopics().isEmpty());
            case UNREADABLE_MESSAGE ->
                whenThereAreTopics(() -> cluster.cluster().storage().sendEverywhere(UNREADABLE) > 0);
            case CUT_SSH -> cutConnections();
            case KILL_EXECUTORS_AND_ERASE_MARKERS -> eraseMarkers();
        }
    }

    /** Returns when every replica is back. */
    void awaitRecovery() throws ExecutionException, InterruptedException {
        for (Future<?> recovery : recoveries.values()) {
            recovery.get();
        }
    }

    @Override
    public void close() {
        background.shutdownNow();
        background.close();
    }

    /** Takes the other replica if the chosen one has yet to recover, and waits if both have. */
    private void harm(List<Service> replicas, Harm harm) throws ExecutionException, InterruptedException {
        List<Service> choice = random.nextBoolean() ? replicas : replicas.reversed();
        Service victim = Patience.await("a replica recovers")
                .until(() -> choice.stream().filter(this::isWell).findFirst(), Optional::isPresent)
                .orElseThrow();
        Future<?> last = recoveries.put(victim, background.submit(() -> {
            harm.inflict(victim);
            return victim;
        }));
        if (last != null) {
            last.get();
        }
    }

    private boolean isWell(Service replica) {
        return !recoveries.containsKey(replica) || recoveries.get(replica).isDone();
    }

    /** A state service that starts while PostgreSQL is away ends, and an orchestrator would start it again. */
    private static void kill(Service service) {
        service.kill();
        Patience.await("a killed replica is back").ignoreExceptions().until(() -> {
            DoubledCluster.revive(List.of(service));
            return true;
        });
    }

    private static void pause(Service service) throws IOException, InterruptedException {
        service.signal("STOP");
        try {
            Thread.sleep(PAUSE);
        } finally {
            service.signal("CONT");
        }
    }

    /** Those of about a fifth of the hosts. */
    private void cutConnections() throws IOException {
        List<Host> shuffled = new ArrayList<>(hosts);
        Collections.shuffle(shuffled, random);
        for (Host host : shuffled.subList(0, Math.ceilDiv(hosts.size(), 5))) {
            host.cutConnections();
        }
    }

    private void eraseMarkers() throws IOException {
        cluster.executors().forEach(Service::kill);
        for (Host host : hosts) {
            Path journal = Path.of(host.variables().directory(), ".slipway", "journal");
            if (Files.exists(journal)) {
                Files.move(journal, journal.resolveSibling("journal-" + random.nextLong()));
            }
        }
        DoubledCluster.revive(cluster.executors());
    }

    private static void whenThereAreTopics(Callable<Boolean> fault) {
        Patience.await("the topics are back")
                .pollInterval(Duration.ofMillis(500))
                .ignoreExceptions()
                .until(fault);
    }

    private LocalBackends backends() {
        return (LocalBackends) cluster.cluster().backends();
    }
}
