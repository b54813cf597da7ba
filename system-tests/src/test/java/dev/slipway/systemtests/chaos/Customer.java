package dev.slipway.systemtests.chaos;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.RunView;
import dev.slipway.systemtests.harness.Api;
import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Stack;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;

/** Applies one release after another to a stack of its own, through whichever gateway answers. */
final class Customer {
    private static final Path CONFIGURATIONS = Build.ROOT.resolve("system-tests/src/test/resources/configurations");

    final String stack;
    final List<Host> hosts;
    final String secret = UUID.randomUUID().toString();

    /** As they were last seen. Release 1 is the first. */
    final List<RunView> runs = new ArrayList<>();

    private final List<Api> apis;
    private final String batchSize;
    private int calls;

    /** {@code batchSize} is null for no rollout. */
    Customer(String stack, List<Host> hosts, List<Api> apis, String batchSize) {
        this.stack = stack;
        this.hosts = hosts;
        this.apis = apis;
        this.batchSize = batchSize;
    }

    /** Returns once a run has ended and no more are {@code wanted}. It is interrupted if that takes too long. */
    void keepApplying(Supplier<Boolean> wanted) throws IOException, InterruptedException {
        do {
            int release = runs.size() + 1;
            RunView run = Json.read(
                    call("/v1/stacks/" + stack + "/runs", request(release), "Idempotency-Key", "release-" + release),
                    RunView.class);
            runs.add(run);
            while (!run.status().ended()) {
                run = Json.read(call("/v1/runs/" + run.id() + "?wait=10s", null), RunView.class);
                runs.set(release - 1, run);
            }
        } while (wanted.get());
    }

    String get(String path) throws InterruptedException {
        return call(path, null);
    }

    private String request(int release) throws IOException {
        Map<String, Host.Variables> byKey = new TreeMap<>();
        hosts.forEach(host -> byKey.put(Stack.key(byKey.size()), host.variables()));
        Map<String, Object> request = new TreeMap<>(Map.of(
                "action",
                "apply",
                "auto_approve",
                true,
                "files",
                Map.of(
                        "main.tf", Files.readString(CONFIGURATIONS.resolve("chaos/main.tf")),
                        "hosts.tf", Files.readString(CONFIGURATIONS.resolve("hosts.tf"))),
                "variables",
                Map.of(
                        "release", release,
                        "hosts", byKey,
                        "secret", secret,
                        "private_key",
                                Files.readString(
                                        Path.of(hosts.getFirst().variables().keyPath())))));
        if (batchSize != null) {
            request.put("batch_size", batchSize);
        }
        return Json.text(request);
    }

    /** Asks until it gets an answer. A refusal is an error, so a run that was accepted must be found at once. */
    private String call(String path, String body, String... headers) throws InterruptedException {
        while (true) {
            Api api = apis.get(calls++ % apis.size());
            try {
                HttpResponse<String> answer = body == null ? api.send("GET", path, "") : api.post(path, body, headers);
                if (answer.statusCode() < 300) {
                    return answer.body();
                }
                if (answer.statusCode() < 500 && answer.statusCode() != 429) {
                    throw new IllegalStateException(
                            path + " was answered with " + answer.statusCode() + ": " + answer.body());
                }
            } catch (IOException gone) {
                // The other gateway is next.
            }
            Thread.sleep(250);
        }
    }
}
