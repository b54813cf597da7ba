package dev.slipway.systemtests.harness;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/**
 * A cluster with two replicas of each service. There is no load balancer: the first replicas call the first state service,
 * and the second ones the second.
 */
public final class DoubledCluster implements AutoCloseable {
    private final Cluster cluster;
    private final List<Service> added = new CopyOnWriteArrayList<>();
    private final Service state;
    private final Service planner;
    private final Service executor;
    private final Service gateway;

    /** Closing it ends the added replicas. {@link Cluster#running} then makes the cluster as it was. */
    public DoubledCluster(Cluster cluster) throws IOException {
        this.cluster = cluster;
        cluster.spareExecutor().kill();
        state = add(cluster.state().twin(Map.of()));
        Map<String, String> second = Map.of("slipway.state-url", state.address().toString());
        planner = add(cluster.planner().twin(second));
        executor = add(cluster.executor().twin(second));
        gateway = add(cluster.gateway().twin(second));
    }

    /** A new cluster on this machine's Kafka and PostgreSQL, which ends with the lab. */
    public static DoubledCluster in(Lab lab) throws IOException, InterruptedException {
        return lab.closeLater(new DoubledCluster(lab.closeLater(new Cluster(new LocalBackends()))));
    }

    /** Starts the replicas that are not running, and waits until all are ready. */
    public DoubledCluster running() throws IOException {
        revive(Stream.of(states(), planners(), executors(), gateways())
                .flatMap(List::stream)
                .toList());
        return this;
    }

    public static void revive(List<Service> services) throws IOException {
        for (Service service : services) {
            service.start();
        }
        services.forEach(Service::awaitReady);
    }

    public Cluster cluster() {
        return cluster;
    }

    public List<Service> states() {
        return List.of(cluster.state(), state);
    }

    public List<Service> planners() {
        return List.of(cluster.planner(), planner);
    }

    public List<Service> executors() {
        return List.of(cluster.executor(), executor);
    }

    public List<Service> gateways() {
        return List.of(cluster.gateway(), gateway);
    }

    /** The API at each of the gateways. */
    public List<Api> apis() {
        return List.of(cluster.api(), new Api(new SecondGateway(cluster, gateway.address())));
    }

    @Override
    public void close() {
        added.forEach(Service::retire);
    }

    private Service add(Service replica) {
        added.add(replica);
        return replica;
    }

    private record SecondGateway(Cluster cluster, URI address) implements Server {
        @Override
        public String token() {
            return cluster.token();
        }

        @Override
        public Map<String, String> clientEnvironment() {
            return Map.of("SLIPWAY_ADDR", address.toString(), "SLIPWAY_TOKEN", token());
        }

        @Override
        public Storage storage() {
            return cluster.storage();
        }

        @Override
        public List<Path> logs() {
            return cluster.logs();
        }
    }
}
