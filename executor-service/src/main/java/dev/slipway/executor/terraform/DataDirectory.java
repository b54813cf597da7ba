package dev.slipway.executor.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.configuration.tasks.RootFiles;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.tasks.Driver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Where {@code init} keeps what it has fetched and which backend it was given, and what Slipway remembers of that. */
final class DataDirectory {
    static final String USUAL = ".terraform";
    static final String LOCAL = "local";

    private static final String STAMP = "slipway-init";

    private final Path working;
    private final String name;

    private DataDirectory(Path working, String name) {
        this.working = working;
        this.name = name;
    }

    static DataDirectory usual(Path working) {
        return new DataDirectory(working, USUAL);
    }

    /** A second one, whose backend takes no lock. It shares the providers, which may be large. */
    static DataDirectory forReading(Path working) throws IOException {
        DataDirectory data = new DataDirectory(working, USUAL + "/inspect");
        RootFiles.createDirectory(data.path());
        Files.createDirectories(working.resolve(USUAL).resolve("providers"));
        Path link = data.path().resolve("providers");
        if (!Files.exists(link, NOFOLLOW_LINKS)) {
            Files.createSymbolicLink(link, Path.of("../providers"));
        }
        return data;
    }

    String name() {
        return name;
    }

    boolean onlyReads() {
        return !name.equals(USUAL);
    }

    /** The variables that have a command use it, and this workspace. */
    Map<String, String> with(String workspace) {
        return Map.of("TF_DATA_DIR", name, "TF_WORKSPACE", workspace);
    }

    /** Whether it was initialised by this program, for the files that are there now. */
    boolean isReady(Program program) throws IOException {
        return read(path().resolve(STAMP)).equals(stamp(program));
    }

    void markReady(Program program) throws IOException {
        RootFiles.replace(path().resolve(STAMP), stamp(program));
    }

    void markUnready() throws IOException {
        Files.deleteIfExists(path().resolve(STAMP));
    }

    boolean hasSelected(String workspace) throws IOException {
        return read(path().resolve("environment")).strip().equals(workspace);
    }

    /** Whether it was last initialised for a backend that is not the driver's, if only by one argument. */
    boolean hasOtherBackend(Driver.Terraform driver) throws IOException {
        JsonNode backend;
        try {
            backend = Json.read(read(path().resolve("terraform.tfstate")), JsonNode.class)
                    .path("backend");
        } catch (UncheckedIOException noneOrDamaged) {
            return false;
        }
        return backend.has("type")
                && !(backend.path("type").asText().equals(driver.backend())
                        && texts(backend.path("config").propertyStream())
                                .equals(texts(driver.backendArguments().entrySet().stream())));
    }

    private static Map<String, String> texts(Stream<Map.Entry<String, JsonNode>> arguments) {
        Map<String, String> texts = new HashMap<>();
        arguments.filter(argument -> !argument.getValue().isNull()).forEach(argument -> {
            JsonNode value = argument.getValue();
            texts.put(argument.getKey(), value.isValueNode() ? value.asText() : value.toString());
        });
        return texts;
    }

    private String stamp(Program program) throws IOException {
        return Digests.id(
                program.identity(),
                read(working.resolve(RootFiles.MAIN)),
                read(working.resolve(".terraform.lock.hcl")),
                read(path().resolve("terraform.tfstate")));
    }

    private Path path() {
        return working.resolve(name);
    }

    private static String read(Path file) throws IOException {
        return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    }
}
