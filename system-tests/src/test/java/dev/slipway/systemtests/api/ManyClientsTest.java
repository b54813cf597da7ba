package dev.slipway.systemtests.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.SystemTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Pipelines that meet at one server. */
@SystemTest
final class ManyClientsTest {
    private static final int CLIENTS = 50;
    private static final int HOSTS = 10;

    private static final String JOB = """
            variable "job" {}
            variable "host" {}
            variable "script" {}

            resource "terraform_data" "job" {
              triggers_replace = var.job
              connection {
                host        = var.host.address
                port        = var.host.port
                user        = var.host.user
                private_key = file("key")
                agent       = false
              }
              provisioner "remote-exec" { inline = ["cd '${var.host.directory}'", var.script] }
            }

            output "job" { value = var.job }
            """;

    @Test
    void fiftyPipelinesAtOnceEachPlanApproveFollowAndRead(Lab lab, LocalInstance server) throws Exception {
        Client admin = new Client(server);
        List<Host> hosts = lab.hosts(HOSTS);
        String name = lab.stack(server).name() + "-";
        String prefix = "/v1/stacks/" + name;

        together(CLIENTS, number -> () -> {
            Client client = admin.operatorOf(name + number);
            String job = "job-" + number;
            String run = submit(
                    client, prefix + number, hosts.get(number % HOSTS), job, "echo " + job + " | tee -a ledger", false);
            assertThat(client.await(run).at("/status")).isEqualTo("awaiting_approval");
            client.post(run + "/approve", "").is(200);
            assertThat(client.get(run + "/logs?follow=true")
                            .is(200)
                            .text()
                            .lines()
                            .filter(line -> line.contains("job-")))
                    .containsExactly("terraform_data.job: " + job);
            assertThat(client.get(run).at("/status")).isEqualTo("succeeded");
            assertThat(client.get(prefix + number + "/outputs").at("/job/value"))
                    .isEqualTo(job);
            return run;
        });

        List<String> done = new ArrayList<>();
        for (Host host : hosts) {
            done.addAll(host.ledger());
        }
        assertThat(done).hasSize(CLIENTS).doesNotHaveDuplicates();
    }

    @Test
    void twoOnOneStackRunInTurn(Lab lab, LocalInstance server) throws Exception {
        Client client = new Client(server);
        Host host = lab.hosts(1).getFirst();
        String stack = "/v1/stacks/" + lab.stack(server).name();
        String script =
                "echo in >> ledger; n=0; while [ ! -e release ] && [ $n -lt 3000 ]; do n=$((n + 1)); sleep 0.1; done; echo out >> ledger";

        List<String> runs = together(2, number -> () -> submit(client, stack, host, "job-" + number, script, true));
        Patience.await("a script starts").until(() -> !host.ledger().isEmpty());
        assertThat(client.get(stack + "/runs").json().findValuesAsText("status"))
                .containsExactly("queued", "applying");
        host.create("release");

        for (String run : runs) {
            assertThat(client.await(run).at("/status")).isEqualTo("succeeded");
        }
        assertThat(host.ledger()).containsExactly("in", "out", "in", "out");
    }

    private static String submit(Client client, String stack, Host host, String job, String script, boolean approved)
            throws Exception {
        String request = Json.text(Map.of(
                "action",
                "apply",
                "auto_approve",
                approved,
                "variables",
                Map.of("job", job, "host", host.variables(), "script", script)));
        byte[] bundle = Client.archive(Map.of(
                "main.tf", JOB, "key", Files.readString(Path.of(host.variables().keyPath()))));
        return "/v1/runs/"
                + client.post(
                                stack + "/runs",
                                Client.form(request, bundle),
                                "Content-Type",
                                Client.FORM,
                                "Idempotency-Key",
                                job)
                        .is(202)
                        .at("/id");
    }

    private static List<String> together(int count, IntFunction<Callable<String>> client) throws Exception {
        CyclicBarrier start = new CyclicBarrier(count);
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<String> results = new ArrayList<>();
            for (Future<String> result : threads.invokeAll(IntStream.range(0, count)
                    .<Callable<String>>mapToObj(number -> () -> {
                        start.await();
                        return client.apply(number).call();
                    })
                    .toList())) {
                results.add(result.get());
            }
            return results;
        }
    }
}
