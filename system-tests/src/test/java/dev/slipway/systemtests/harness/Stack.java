package dev.slipway.systemtests.harness;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.RunView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A configuration in a directory of its own, and the stack of a server that it is applied to. */
public record Stack(Server server, String name, Path directory) {
    /** The CLI in the directory, with this stack as its default. */
    public Cli cli() {
        return server.cli().in(directory).with("SLIPWAY_STACK", name);
    }

    public Outcome apply(String... flags) throws IOException {
        return cli().run(Stream.concat(Stream.of("apply", "-auto-approve"), Stream.of(flags))
                .toArray(String[]::new));
    }

    /** The key of a host in {@code var.hosts}, from its place in the list. */
    public static String key(int index) {
        return "host-%03d".formatted(index);
    }

    public Stack on(List<? extends Host> hosts) throws IOException {
        return setHosts(hosts.stream().map(Host::variables).toList());
    }

    public Stack setHosts(List<Host.Variables> hosts) throws IOException {
        Map<String, Host.Variables> byKey = new TreeMap<>();
        hosts.forEach(host -> byKey.put(key(byKey.size()), host));
        return write("hosts.auto.tfvars.json", Json.text(Map.of("hosts", byKey)));
    }

    public Stack write(String file, String content) throws IOException {
        Files.writeString(directory.resolve(file), content);
        return this;
    }

    /** The place of the first line of {@code main.tf} that holds the text, as a message gives it. */
    public String placeOf(String text) throws IOException {
        String source = Files.readString(directory.resolve("main.tf"));
        return "main.tf:"
                + source.substring(0, source.indexOf(text) + 1).lines().count();
    }

    public RunView lastRun() throws IOException {
        return server.api().runs(name).getFirst();
    }
}
