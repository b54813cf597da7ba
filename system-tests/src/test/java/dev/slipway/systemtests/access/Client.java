package dev.slipway.systemtests.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.access.IssuedToken;
import dev.slipway.contracts.api.RunView;
import dev.slipway.systemtests.harness.Api;
import dev.slipway.systemtests.harness.Server;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Sends requests with the same headers, as names and values in turn. */
record Client(Server server, List<String> headers) {
    static Client anonymous(Server server) {
        return new Client(server, List.of());
    }

    static Client bearing(Server server, String token) {
        return anonymous(server).with("Authorization", "Bearer " + token);
    }

    static Client admin(Server server) {
        return bearing(server, server.token());
    }

    /** Creates a token from a request's fields, in which single quotes stand for double ones. */
    static IssuedToken token(Server server, String fields) throws Exception {
        return Json.MAPPER.treeToValue(
                admin(server).expect(201, "POST", "/v1/tokens", "{" + fields.replace('\'', '"') + "}"),
                IssuedToken.class);
    }

    static Client of(Server server, String fields) throws Exception {
        return bearing(server, token(server, fields).token());
    }

    /** The body that applies a {@code main.tf}. */
    static String apply(String source, boolean approved) {
        return Json.text(Map.of("action", "apply", "auto_approve", approved, "files", Map.of("main.tf", source)));
    }

    Client with(String name, String value) {
        return new Client(
                server, Stream.concat(headers.stream(), Stream.of(name, value)).toList());
    }

    HttpResponse<String> send(String method, String path, String body) throws Exception {
        return Api.withinRate(() -> server.api().sendBare(method, path, body, headers.toArray(String[]::new)));
    }

    JsonNode expect(int status, String method, String path, String body) throws Exception {
        HttpResponse<String> answer = send(method, path, body);
        assertThat(answer.statusCode())
                .as("%s %s: %s", method, path, answer.body())
                .isEqualTo(status);
        return Json.MAPPER.readTree(answer.body());
    }

    JsonNode get(String path) throws Exception {
        return expect(200, "GET", path, "");
    }

    /** The message of the error. */
    String refused(int status, String method, String path, String body) throws Exception {
        return expect(status, method, path, body).at("/error/message").asText();
    }

    /** Starts a run, and waits until it has ended or needs approval. */
    RunView run(String stack, String body) throws Exception {
        return server.api()
                .awaitRun(expect(202, "POST", "/v1/stacks/" + stack + "/runs", body)
                        .path("id")
                        .asText());
    }
}
