package dev.slipway.systemtests.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Server;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Malformed and oversized requests get a 4xx in the usual shape, which the {@link Client} checks, and start nothing. */
@SystemTest
final class BadRequestsTest {
    private static final String PLAN = "{\"action\": \"plan\", \"files\": {\"main.tf\": \"\"}, %s}";
    private static final List<String> NOT_REQUESTS = List.of(
            "{",
            "null",
            "[]",
            "7",
            "\"text\"",
            "{} {}",
            "\0\0\0",
            "\0\0\0{\uffff",
            "{\"unheard_of\": 1}",
            "[".repeat(5000),
            "{\"a\": ".repeat(5000));

    private final SoftAssertions all = new SoftAssertions();

    @Test
    void aMalformedRequestForARunMakesNoStack(Lab lab, LocalInstance server) throws Exception {
        Client client = new Client(server);
        String stack = "/v1/stacks/" + lab.stack(server).name();
        List<String> bodies = new ArrayList<>(NOT_REQUESTS);
        bodies.addAll(List.of(
                "",
                "{}",
                "{\"action\": \"ship\"}",
                "{\"action\": 1}",
                "{\"action\": \"services\"}",
                "{\"action\": \"plan\"}"));
        for (String field : List.of(
                "\"action\": \"plan\"",
                "\"parallelism\": 0",
                "\"parallelism\": 1e99",
                "\"parallelism\": 99999999999",
                "\"pool\": \"a\\u0000b\"",
                "\"targets\": [null]",
                "\"targets\": [\"\"]",
                "\"replace\": [null]",
                "\"targets\": {}",
                "\"variables\": []",
                "\"variables\": {\"v\": 1e999999999}",
                "\"variables\": {\"v\": " + "[".repeat(900) + "]".repeat(900) + "}",
                "\"caller\": {}",
                "\"caller\": {\"directory\": \"\", \"home\": \"\\u0000\", \"environment\": {\"A\": null}}",
                "\"callback\": {}",
                "\"callback\": 1",
                "\"callback\": {\"url\": \"file:x\", \"secret\": \"\"}",
                "\"auto_approve\": []",
                "\"batch_size\": \"-1%\"",
                "\"max_failures\": {}")) {
            bodies.add(PLAN.formatted(field));
        }
        for (String files : List.of(
                "{}",
                "{\"main.tf\": null}",
                "{\"\": \"\"}",
                "{\"../main.tf\": \"\"}",
                "{\"/main.tf\": \"\"}",
                "{\"a\\u0000.tf\": \"\"}",
                "{\"a\": \"\", \"a/main.tf\": \"\"}",
                "{\"main.tf\": \"resource {\"}",
                "{\"main.tf\": \"\\u0000\\ud800\"}",
                "{\"main.tf.json\": \"[\"}")) {
            bodies.add("{\"action\": \"plan\", \"files\": " + files + "}");
        }
        for (String body : bodies) {
            refused(body, () -> client.post(stack + "/runs", body));
        }
        String good = PLAN.formatted("\"refresh\": true");
        refused("a long key", () -> client.post(stack + "/runs", good, "Idempotency-Key", "k".repeat(256)));
        for (String type : List.of(
                "multipart/form-data",
                Client.FORM,
                "not a type",
                "a/b; c=\"",
                "application/x-www-form-urlencoded; charset=none")) {
            refused(type, () -> client.post(stack + "/runs", "%zz{", "Content-Type", type));
        }

        byte[] archive = Client.archive(
                Map.of("main.tf", "# " + new Random(1).ints(2000).boxed().toList()));
        byte[] form = Client.form("{\"action\": \"plan\"}", archive);
        for (byte[] broken : List.of(
                Arrays.copyOf(form, 20),
                Arrays.copyOf(form, form.length / 2),
                "--cut\r\nno header\r\n\r\nx\r\n--cut--\r\n".getBytes(UTF_8),
                "--cut\r\nContent-Disposition: form-data\r\n\r\nx\r\n--cut--\r\n".getBytes(UTF_8),
                "--cut\r\nContent-Disposition: form-data; name=\"request\"\r\nContent-Type: text/plain; charset=none\r\n\r\nx\r\n--cut--\r\n"
                        .getBytes(UTF_8),
                Client.form("{", archive),
                Client.form("{\"action\": \"plan\"}", new byte[0]),
                Client.form("{\"action\": \"plan\"}", "not gzip".getBytes(UTF_8)),
                Client.form("{\"action\": \"plan\"}", Arrays.copyOf(archive, archive.length / 2)),
                Client.form("{\"action\": \"plan\"}", Client.archive(Map.of("../main.tf", ""))))) {
            refused(new String(broken, UTF_8), () -> client.post(stack + "/runs", broken, "Content-Type", Client.FORM));
        }

        all.assertAll();
        client.get(stack).is(404);
    }

    @Test
    void theOtherRoutesRefuseWhatTheyCannotRead(Lab lab, LocalInstance server) throws Exception {
        Client client = new Client(server);
        String name = lab.stack(server).name();
        String stack = "/v1/stacks/" + name;
        String run = client.start(name, "apply", "resource \"terraform_data\" \"a\" {}");
        client.await(run);
        String before = client.get(stack + "/state").text();

        for (String route : List.of(
                "POST " + run + "/resume",
                "POST " + stack + "/services/stop",
                "PUT " + stack + "/state",
                "POST " + stack + "/state/remove",
                "POST " + stack + "/state/move",
                "POST " + stack + "/state/taint",
                "POST /v1/bundles",
                "POST /v1/tasks",
                "PUT /v1/tasks/none",
                "PATCH /v1/tasks/none",
                "PUT /v1/task-setup",
                "POST /v1/task-runs",
                "POST /v1/tokens",
                "POST /v1/session",
                "POST /v1/hooks/none")) {
            String[] parts = route.split(" ", 2);
            for (String body : NOT_REQUESTS) {
                refused(route + " " + body, () -> client.send(parts[0], parts[1], body));
            }
            refused(route, () -> client.send(parts[0], parts[1], ""));
        }
        for (String bad : List.of("%00", "a%2Fb", "%C3%28", "a%0D%0Ab", "x".repeat(3000))) {
            for (String path : List.of(
                    "/v1/runs/@",
                    "/v1/runs/@/events",
                    "/v1/runs/@/junit",
                    "/v1/runs/@/callback",
                    run + "/steps/@",
                    run + "/logs?step=@",
                    run + "/steps?cursor=@",
                    run + "/steps?status=@",
                    run + "?wait=@",
                    run + "/events?follow=@",
                    "/v1/runs?limit=@",
                    "/v1/runs?cursor=@",
                    "/v1/stacks?cursor=@",
                    "/v1/stacks/@",
                    "/v1/stacks/@/state",
                    stack + "/state/object?address=@",
                    "/v1/tasks/@",
                    "/v1/tasks/@/events",
                    "/v1/status/tasks/@",
                    "/v1/task-runs/@",
                    "/v1/task-runs?cursor=@",
                    "/v1/tokens?cursor=@",
                    "/v1/audit?cursor=@",
                    "/v1/@")) {
                refused(path + " " + bad, () -> client.get(path.replace("@", bad)));
            }
            refused("a hook " + bad, () -> client.post("/v1/hooks/" + bad, "{}"));
        }
        refused("Last-Event-ID", () -> client.get(run + "/events", "Last-Event-ID", "-1"));
        refused("a method", () -> client.send("DELETE", run, ""));
        refused("a type", () -> client.get(run, "Accept", "image/png"));
        refused("no type", () -> client.get(run, "Accept", ";;/"));
        refused("no type", () -> client.send("PATCH", "/v1/tasks/none", "{}", "Content-Type", "not a type"));
        // These never reach a route.
        all.assertThat(raw(server, "GET /v1/runs/%zz", "")).contains(" 400 ");
        all.assertThat(raw(server, "GET /v1/runs/" + "x".repeat(10_000), "")).contains(" 414 ");
        all.assertThat(raw(server, "GET " + run, "X-Long: " + "x".repeat(30_000) + "\r\n"))
                .contains(" 431 ");

        all.assertAll();
        assertThat(client.get(stack + "/runs").json().path("items")).hasSize(1);
        assertThat(client.get(stack + "/state").text()).isEqualTo(before);
    }

    @Test
    void aRefusalForSizeGivesTheLimit(Lab lab, LocalInstance server) throws Exception {
        Client client = new Client(server);
        String stack = "/v1/stacks/" + lab.stack(server).name();

        assertThat(client.post(stack + "/runs", " ".repeat((32 << 20) + 1))
                        .is(413)
                        .text())
                .contains("slipway.limits.request-size", "33554432");
        assertThat(raw(
                        server,
                        "POST " + stack + "/runs",
                        "Content-Type: " + Client.FORM + "\r\nContent-Length: 999999999\r\n"))
                .contains(" 413 ", "slipway.limits.bundle-size", "536870912");
        Map<String, String> pastLimits = Map.of(
                "#" + " ".repeat(8 << 20),
                "8388608",
                "output \"o\" { value = " + "[".repeat(201) + "]".repeat(201) + " }",
                "200",
                "resource \"terraform_data\" \"a\" { count = 100001 }",
                "100000",
                "output \"o\" { value = setproduct(range(1000), range(1000), range(2)) }",
                "1,000,000");
        for (Map.Entry<String, String> past : pastLimits.entrySet()) {
            Client.Answer answer =
                    client.post(stack + "/runs", Map.of("action", "plan", "files", Map.of("main.tf", past.getKey())));
            assertThat(answer.is(422).at("/error/diagnostics/0/detail")).contains("limit", past.getValue());
        }

        client.get(stack).is(404);
    }

    private void refused(String what, Callable<Client.Answer> request) {
        String label = what.substring(0, Math.min(what.length(), 200));
        all.assertThatCode(() -> {
                    Client.Answer answer = request.call();
                    assertThat(answer.status()).as(answer.text()).isBetween(400, 499);
                    assertThat(answer.at("/error/message")).isNotBlank().doesNotContain("Exception");
                })
                .as("%s", label)
                .doesNotThrowAnyException();
    }

    /** For what the JDK's client does not send. It gives the answer's head and body. */
    private static String raw(Server server, String line, String headers) throws IOException {
        try (Socket socket =
                new Socket(server.address().getHost(), server.address().getPort())) {
            socket.setSoTimeout((int) Patience.LIMIT.toMillis());
            socket.getOutputStream()
                    .write((line + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + server.token() + "\r\n"
                                    + headers + "\r\n")
                            .getBytes(UTF_8));
            BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            String head = in.lines().takeWhile(text -> !text.isEmpty()).collect(Collectors.joining("\n"));
            int length = Integer.parseInt("0" + head.replaceFirst("(?is).*content-length: (\\d+).*|.*", "$1"));
            StringBuilder answer = new StringBuilder(head).append("\n\n");
            for (int count = 0; count < length; count++) {
                answer.append((char) in.read());
            }
            return answer.toString();
        }
    }
}
