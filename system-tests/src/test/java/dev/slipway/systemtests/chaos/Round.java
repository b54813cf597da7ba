package dev.slipway.systemtests.chaos;

import dev.slipway.systemtests.harness.DoubledCluster;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Patience;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;

/** Keeps hosts busy with runs while faults follow each other, and then has all of it judged. */
final class Round {
    private static final int HOSTS_OF_A_STACK = 10;
    private static final Duration SHORTEST_GAP = Duration.ofSeconds(1);

    /** The next fault waits for the hosts to show progress, since one that hits nothing proves nothing. But not for long. */
    private static final Duration LONGEST_GAP = Duration.ofSeconds(5);

    private final DoubledCluster cluster;
    private final List<Host> hosts;
    private final List<Customer> customers = new ArrayList<>();
    private final long start = System.nanoTime();

    Round(DoubledCluster cluster, List<Host> hosts) {
        this.cluster = cluster;
        this.hosts = hosts;
        String name = "chaos-" + UUID.randomUUID();
        for (int from = 0; from < hosts.size(); from += HOSTS_OF_A_STACK) {
            customers.add(new Customer(
                    name + "-" + customers.size(),
                    hosts.subList(from, Math.min(hosts.size(), from + HOSTS_OF_A_STACK)),
                    cluster.apis(),
                    customers.size() % 2 == 1 ? "50%" : null));
        }
    }

    /** Prints each fault as it comes, and then the summary. */
    List<Judge.Finding> play(List<Fault> faults, Random random) throws Exception {
        AtomicBoolean storm = new AtomicBoolean(true);
        ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
        try (Saboteur saboteur = new Saboteur(cluster, hosts, random)) {
            List<Future<Customer>> applying = customers.stream()
                    .map(customer -> threads.submit(() -> {
                        customer.keepApplying(storm::get);
                        return customer;
                    }))
                    .toList();
            Patience.await("the first script")
                    .until(() -> progress() > 0 || applying.stream().anyMatch(Future::isDone));
            for (int number = 1; number <= faults.size(); number++) {
                System.out.printf("%4d s  %d. %s%n", seconds(), number, faults.get(number - 1));
                saboteur.strike(faults.get(number - 1));
                awaitProgress();
            }
            storm.set(false);
            saboteur.awaitRecovery();
            awaitEnd(applying);
        } finally {
            threads.shutdownNow();
            threads.close();
        }
        return judge(faults);
    }

    private List<Judge.Finding> judge(List<Fault> faults) throws IOException, InterruptedException {
        Judge judge = new Judge();
        for (Customer customer : customers) {
            judge.examine(customer);
        }
        System.out.printf("%n%d faults on %d hosts in %d s%n", faults.size(), hosts.size(), seconds());
        new TreeSet<>(faults)
                .forEach(fault -> System.out.printf("%7d %s%n", Collections.frequency(faults, fault), fault));
        System.out.printf("%n%s", judge.summary());
        return judge.findings;
    }

    private static void awaitEnd(List<Future<Customer>> applying) throws ExecutionException, InterruptedException {
        long deadline = System.nanoTime() + Patience.LIMIT.toNanos();
        for (Future<Customer> customer : applying) {
            try {
                customer.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            } catch (TimeoutException stuck) {
                // The judge finds the run that has not ended.
            }
        }
    }

    private void awaitProgress() throws IOException, InterruptedException {
        long deadline = System.nanoTime() + LONGEST_GAP.toNanos();
        long before = progress();
        Thread.sleep(SHORTEST_GAP);
        while (progress() == before && System.nanoTime() < deadline) {
            Thread.sleep(200);
        }
    }

    private long progress() throws IOException {
        long size = 0;
        for (Host host : hosts) {
            size += host.read("ledger").length();
        }
        return size;
    }

    private long seconds() {
        return Duration.ofNanos(System.nanoTime() - start).toSeconds();
    }
}
