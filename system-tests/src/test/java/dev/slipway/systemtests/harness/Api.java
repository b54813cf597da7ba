package dev.slipway.systemtests.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StackView;
import dev.slipway.contracts.api.StepView;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.stream.Stream;

/** Reads a server's REST API, to check what a command has done. */
public final class Api {
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private final Server server;

    Api(Server server) {
        this.server = server;
    }

    public RunView run(String id) throws IOException {
        return Json.read(get("/v1/runs/" + id), RunView.class);
    }

    /** The run, once it has ended or needs approval. */
    public RunView awaitRun(String id) throws IOException {
        return Json.read(get("/v1/runs/" + id + "?wait=" + Patience.LIMIT.toSeconds() + "s"), RunView.class);
    }

    /** The newest first. */
    public List<RunView> runs(String stack) throws IOException {
        return Json.read(get("/v1/stacks/" + stack + "/runs"), new TypeReference<Page<RunView>>() {})
                .items();
    }

    public List<StepView> steps(String run) throws IOException {
        return Json.read(get("/v1/runs/" + run + "/steps?limit=1000"), new TypeReference<Page<StepView>>() {})
                .items();
    }

    public StackView stack(String name) throws IOException {
        return Json.read(get("/v1/stacks/" + name), StackView.class);
    }

    public String text(String path) throws IOException {
        return new String(get(path), UTF_8);
    }

    /** Sends JSON, with headers as names and values in turn, and gives the answer whatever its status. */
    public HttpResponse<String> post(String path, String json, String... headers)
            throws IOException, InterruptedException {
        return withinRate(() -> sendBare(
                "POST",
                path,
                json,
                Stream.concat(Stream.of("Authorization", "Bearer " + server.token()), Stream.of(headers))
                        .toArray(String[]::new)));
    }

    /** Gives the answer whatever its status. An empty {@code json} sends no body. */
    public HttpResponse<String> send(String method, String path, String json) throws IOException, InterruptedException {
        return withinRate(() -> sendBare(method, path, json, "Authorization", "Bearer " + server.token()));
    }

    /** The same with no token, and with headers as names and values in turn. */
    public HttpResponse<String> sendBare(String method, String path, String json, String... headers)
            throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(server.address().resolve(path))
                .timeout(Patience.LIMIT)
                .method(
                        method,
                        json.isEmpty()
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(json));
        return CLIENT.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofString());
    }

    /** The body of an answer that must have status 200. */
    public static byte[] fetch(HttpRequest.Builder request) throws IOException {
        try {
            HttpResponse<byte[]> response = withinRate(() -> CLIENT.send(
                    request.timeout(Patience.LIMIT.plusMinutes(1)).build(), HttpResponse.BodyHandlers.ofByteArray()));
            if (response.statusCode() != 200) {
                throw new IOException(response + ": " + new String(response.body(), UTF_8));
            }
            return response.body();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Interrupted during a request", e);
        }
    }

    /** Sends a request again, as a client should, for as long as the rate limit refuses it. */
    public static <T> HttpResponse<T> withinRate(Call<T> call) throws IOException, InterruptedException {
        HttpResponse<T> answer = call.send();
        for (long waited = 0; answer.statusCode() == 429 && waited < Patience.LIMIT.toSeconds(); waited++) {
            Thread.sleep(1000 * answer.headers().firstValueAsLong("Retry-After").orElseThrow());
            answer = call.send();
        }
        return answer;
    }

    /** One attempt at a request. */
    public interface Call<T> {
        HttpResponse<T> send() throws IOException, InterruptedException;
    }

    private byte[] get(String path) throws IOException {
        return fetch(HttpRequest.newBuilder(server.address().resolve(path))
                .header("Authorization", "Bearer " + server.token()));
    }
}
