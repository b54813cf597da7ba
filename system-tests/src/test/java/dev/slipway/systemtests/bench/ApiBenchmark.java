package dev.slipway.systemtests.bench;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.access.IssuedToken;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Stack;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/**
 * How long reading a run takes at a steady rate. Requests leave on a schedule, whatever became of those before, and
 * each is timed from when it was due. So a stall counts against every request that it delays.
 */
final class ApiBenchmark {
    /** Past it a request waits, and its time runs. Thousands of connections would keep a late server from catching up. */
    private static final int MOST_CONNECTIONS = 100;

    private static final int WARM_UP_SECONDS = 30;
    private static final int ROUND_SECONDS = 10;
    private static final String FILE = """
            resource "terraform_data" "a" { count = 100 }
            output "ids" { value = terraform_data.a[*].id }
            """;

    private record Reading(long nanos, boolean right) {}

    private ApiBenchmark() {}

    static void run(int rounds, int rate) throws Exception {
        try (LocalInstance server = new LocalInstance("bench-api");
                Lab lab = new Lab("bench");
                HttpClient http = HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .proxy(HttpClient.Builder.NO_PROXY)
                        .build()) {
            Stack stack = lab.stack(server).write("main.tf", FILE);
            stack.apply().succeeded();
            String path = "/v1/runs/" + stack.lastRun().id();
            String expected = server.api().text(path);
            // A stored token, as a pipeline has. Its limit leaves room for catching up after a stall.
            Map<String, Object> grant =
                    Map.of("role", "viewer", "stacks", List.of(stack.name()), "requests_per_second", 50 * rate);
            String token = Json.read(
                            server.api().post("/v1/tokens", Json.text(grant)).body(), IssuedToken.class)
                    .token();
            HttpRequest request = HttpRequest.newBuilder(server.address().resolve(path))
                    .header("Authorization", "Bearer " + token)
                    .timeout(Duration.ofSeconds(30))
                    .build();

            System.out.printf(
                    Locale.ROOT, "%nReading a run of %d bytes, %d times a second:%n", expected.length(), rate);
            print("Warming up", read(http, request, expected, rate, WARM_UP_SECONDS));
            Duration before = cpu(server);
            List<Reading> measured = read(http, request, expected, rate, rounds * ROUND_SECONDS);
            print("Warm", measured);
            System.out.printf(
                    Locale.ROOT,
                    "A request takes %.1f ms of the server's CPU time, without PostgreSQL's.%n",
                    cpu(server).minus(before).toMillis() / (double) measured.size());
            if (!measured.stream().allMatch(Reading::right)) {
                throw new IllegalStateException("Some requests were not answered with the run");
            }
        }
    }

    private static List<Reading> read(HttpClient http, HttpRequest request, String expected, int rate, int seconds) {
        Semaphore connections = new Semaphore(MOST_CONNECTIONS);
        List<CompletableFuture<Reading>> readings = new ArrayList<>();
        long start = System.nanoTime();
        for (long number = 0; number < (long) seconds * rate; number++) {
            long due = start + Duration.ofSeconds(number).dividedBy(rate).toNanos();
            while (due - System.nanoTime() > 0) {
                LockSupport.parkNanos(due - System.nanoTime());
            }
            CompletableFuture<Reading> reading = new CompletableFuture<>();
            readings.add(reading);
            connections.acquireUninterruptibly();
            Thread.startVirtualThread(() -> {
                boolean right = answers(http, request, expected);
                connections.release();
                reading.complete(new Reading(System.nanoTime() - due, right));
            });
        }
        return readings.stream().map(CompletableFuture::join).toList();
    }

    private static boolean answers(HttpClient http, HttpRequest request, String expected) {
        try {
            return http.send(request, HttpResponse.BodyHandlers.ofString())
                    .body()
                    .equals(expected);
        } catch (IOException | InterruptedException e) {
            return false;
        }
    }

    private static Duration cpu(LocalInstance server) throws IOException {
        return server.process().info().totalCpuDuration().orElseThrow();
    }

    private static void print(String phase, List<Reading> readings) {
        double[] millis = readings.stream()
                .mapToDouble(reading -> reading.nanos() / 1e6)
                .sorted()
                .toArray();
        System.out.printf(
                Locale.ROOT,
                "%-10s  %d requests, %d failed: p50 %.1f ms, p99 %.1f ms, slowest %.1f ms.%n",
                phase,
                millis.length,
                readings.stream().filter(reading -> !reading.right()).count(),
                millis[millis.length / 2],
                millis[(int) Math.ceil(0.99 * millis.length) - 1],
                millis[millis.length - 1]);
    }
}
