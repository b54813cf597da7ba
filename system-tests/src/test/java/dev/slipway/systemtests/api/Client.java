package dev.slipway.systemtests.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaValidatorsConfig;
import com.networknt.schema.SpecVersion;
import dev.slipway.contracts.Json;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Server;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** A client that knows only the server's OpenAPI document, and holds every answer against it. */
final class Client {
    static final String FORM = "multipart/form-data; boundary=cut";

    record Answer(int status, HttpResponse<String> response) {
        Answer is(int expected) {
            assertThat(status).as("%s: %s", response, text()).isEqualTo(expected);
            return this;
        }

        String text() {
            return response.body();
        }

        JsonNode json() {
            return Json.read(text(), JsonNode.class);
        }

        String at(String pointer) {
            return json().at(pointer).asText();
        }
    }

    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    final JsonNode document;

    private final Server server;
    private final String token;
    private final Map<JsonNode, JsonSchema> validators;

    Client(Server server) throws IOException {
        this.server = server;
        this.token = server.token();
        this.validators = new ConcurrentHashMap<>();
        this.document = Json.read(server.api().text("/q/openapi?format=json"), JsonNode.class);
        // The document lets later versions add fields. This version must have none that it does not name.
        for (JsonNode schema : document.at("/components/schemas").findParents("properties")) {
            if (!schema.has("additionalProperties")) {
                ((ObjectNode) schema).put("additionalProperties", false);
            }
        }
    }

    private Client(Client admin, String token) {
        this.server = admin.server;
        this.token = token;
        this.validators = admin.validators;
        this.document = admin.document;
    }

    /** A client with a new token, as a pipeline has it: for an operator of one stack. */
    Client operatorOf(String stack) throws IOException, InterruptedException {
        return new Client(
                this,
                post("/v1/tokens", Map.of("role", "operator", "stacks", List.of(stack)))
                        .is(201)
                        .at("/token"));
    }

    Answer get(String path, String... headers) throws IOException, InterruptedException {
        return send("GET", path, "", headers);
    }

    Answer post(String path, Object body, String... headers) throws IOException, InterruptedException {
        return send("POST", path, body, headers);
    }

    /** Starts a run of one file, and gives its path. */
    String start(String stack, String action, String file) throws IOException, InterruptedException {
        Answer run = post(
                        "/v1/stacks/" + stack + "/runs",
                        Map.of("action", action, "auto_approve", true, "files", Map.of("main.tf", file)))
                .is(202);
        return run.response().headers().firstValue("Location").orElseThrow();
    }

    /** The run at a path, once it has ended or needs approval. */
    Answer await(String run) throws IOException, InterruptedException {
        return get(run + "?wait=" + Patience.LIMIT.toSeconds() + "s").is(200);
    }

    /** The body is bytes, text, or what to write as JSON. Like any good client, it waits after a 429. */
    Answer send(String method, String path, Object body, String... headers) throws IOException, InterruptedException {
        byte[] bytes = switch (body) {
            case byte[] raw -> raw;
            case String text -> text.getBytes(UTF_8);
            default -> Json.bytes(body);
        };
        HttpRequest.Builder request = HttpRequest.newBuilder(server.address().resolve(path))
                .timeout(Patience.LIMIT.plusMinutes(1))
                .header("Authorization", "Bearer " + token)
                .method(method, HttpRequest.BodyPublishers.ofByteArray(bytes));
        for (int index = 0; index < headers.length; index += 2) {
            request.setHeader(headers[index], headers[index + 1]);
        }
        HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        for (int tries = 0; response.statusCode() == 429 && tries < 60; tries++) {
            Thread.sleep(
                    1000 * response.headers().firstValueAsLong("Retry-After").orElseThrow());
            response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        }
        Answer answer = new Answer(response.statusCode(), response);
        check(method, path.replaceFirst("\\?.*", ""), answer, body instanceof Map<?, ?> ? bytes : null);
        return answer;
    }

    /** What is wrong with a value, by a schema of the document. */
    List<String> faults(JsonNode schema, JsonNode value) {
        return validators.computeIfAbsent(schema, this::validator).validate(value).stream()
                .map(Object::toString)
                .toList();
    }

    static byte[] archive(Map<String, String> files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                byte[] content = file.getValue().getBytes(UTF_8);
                TarArchiveEntry entry = new TarArchiveEntry(file.getKey(), true);
                entry.setSize(content.length);
                tar.putArchiveEntry(entry);
                tar.write(content);
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    static byte[] form(String request, byte[] bundle) {
        String part = "--cut\r\nContent-Disposition: form-data; name=";
        ByteArrayOutputStream form = new ByteArrayOutputStream();
        form.writeBytes(
                (part + "\"request\"\r\n\r\n" + request + "\r\n" + part + "\"bundle\"; filename=\"b.tar.gz\"\r\n\r\n")
                        .getBytes(UTF_8));
        form.writeBytes(bundle);
        form.writeBytes("\r\n--cut--\r\n".getBytes(UTF_8));
        return form.toByteArray();
    }

    private void check(String method, String path, Answer answer, byte[] sentJson) {
        String what = answer.response() + ": " + answer.text();
        String template = template(path).orElse("");
        JsonNode operation = document.path("paths").path(template).path(method.toLowerCase(Locale.ROOT));
        JsonNode described = operation.isMissingNode()
                ? document.at("/components/responses/NotFound")
                : operation.path("responses").path(Integer.toString(answer.status()));
        assertThat(operation.isMissingNode() && answer.status() < 400)
                .as("an unlisted route: %s", what)
                .isFalse();
        assertThat(described.isMissingNode()).as("an unlisted status: %s", what).isFalse();
        if (described.has("$ref")) {
            described = document.at(described.get("$ref").asText().substring(1));
        }
        String type = answer.response()
                .headers()
                .firstValue("Content-Type")
                .orElse("")
                .replaceFirst(";.*", "");
        assertThat(described.path("content").has(type))
                .as("the type \"%s\" is listed: %s", type, what)
                .isTrue();
        if (type.equals("application/json")) {
            assertThat(faults(described.at("/content/application~1json/schema"), answer.json()))
                    .as(what)
                    .isEmpty();
        }
        if (described.has("x-event-data")) {
            for (String line : answer.text()
                    .lines()
                    .filter(text -> text.startsWith("data: "))
                    .toList()) {
                assertThat(faults(described.get("x-event-data"), Json.read(line.substring(6), JsonNode.class)))
                        .as(line)
                        .isEmpty();
            }
        }
        if (answer.status() < 400) {
            JsonNode request = operation.at("/requestBody/content/application~1json/schema");
            if (sentJson != null) {
                assertThat(request.isMissingNode())
                        .as("%s %s takes JSON", method, path)
                        .isFalse();
                assertThat(faults(request, Json.read(sentJson, JsonNode.class)))
                        .as("the request of %s", what)
                        .isEmpty();
            }
        }
    }

    private Optional<String> template(String path) {
        return document.path("paths")
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(template -> path.matches(template.replaceAll("\\{\\w+}", "[^/]+")))
                .min(Comparator.comparingInt(template -> template.split("\\{").length));
    }

    private JsonSchema validator(JsonNode schema) {
        ObjectNode whole = schema.deepCopy();
        whole.putObject("$defs").setAll((ObjectNode) document.at("/components/schemas"));
        return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
                .getSchema(
                        whole.toString().replace("#/components/schemas/", "#/$defs/"),
                        SchemaValidatorsConfig.builder()
                                .formatAssertionsEnabled(true)
                                .build());
    }
}
