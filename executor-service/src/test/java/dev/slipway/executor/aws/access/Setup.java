package dev.slipway.executor.aws.access;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.aws.AwsSchemas;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.ssh.fleet.Programs;
import dev.slipway.executor.workplace.Surroundings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A {@code provider} block, variables and a home, with no credentials yet and every endpoint at the proxy. */
final class Setup {
    final Attributes block = new Attributes(AwsSchemas.ALL.arguments().type());
    final Map<String, String> variables = new HashMap<>(
            Map.of("AWS_REGION", "us-east-1", "AWS_EC2_METADATA_DISABLED", "true", "PATH", "/usr/bin:/bin"));
    final Path home;
    boolean callers = true;

    Setup(Path home, String endpoint) {
        this.home = home;
        variables.put("AWS_ENDPOINT_URL", endpoint);
    }

    Setup nested(String name, Consumer<Attributes> fill) {
        Attributes added = block.newBlock(name);
        fill.accept(added);
        block.setBlocks(
                name,
                Stream.concat(block.blocks(name).stream(), Stream.of(added)).toList());
        return this;
    }

    Setup keysInBlock() {
        block.set("access_key", "BLOCK").set("secret_key", "secret");
        return this;
    }

    Setup keysInVariables() {
        variables.putAll(Map.of(
                "AWS_ACCESS_KEY_ID",
                "VARIABLES",
                "AWS_SECRET_ACCESS_KEY",
                "secret",
                "AWS_SESSION_TOKEN",
                "token-of-variables"));
        return this;
    }

    Setup file(String path, String text) {
        Programs.write(home.resolve(path), text);
        return this;
    }

    Settings settings() {
        return new Settings(block, surroundings());
    }

    Login logIn() {
        return Login.of(block, surroundings(), Call.detached(Duration.ofMinutes(2)));
    }

    String refusal() {
        return assertThrows(ProviderException.class, this::logIn).getMessage();
    }

    private Surroundings surroundings() {
        return new Surroundings(variables, home, home, callers);
    }
}
