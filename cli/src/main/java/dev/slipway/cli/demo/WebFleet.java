package dev.slipway.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.cli.local.LocalServerException;
import dev.slipway.cli.local.Sandbox;
import dev.slipway.cli.local.SandboxHost;
import dev.slipway.contracts.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The variables of {@code examples/web-fleet}, and the apps that it starts. */
record WebFleet(Map<String, Host> hosts, String user, String keyPath) {
    record Host(String address, int sshPort, int webPort, String hostKey) {}

    private static final Pattern HEADING = Pattern.compile("<h1>(.*)</h1>");
    private static final int TIMEOUT_MILLIS = 30_000;

    static WebFleet on(Sandbox sandbox, List<SandboxHost> running) throws IOException {
        Map<String, Host> hosts = new TreeMap<>();
        List<Integer> webPorts = Sandbox.freePorts(running.size());
        for (SandboxHost host : running) {
            hosts.put(host.name(), new Host(host.address(), host.port(), webPorts.get(hosts.size()), host.hostKey()));
        }
        return new WebFleet(hosts, sandbox.user(), sandbox.privateKey().toString());
    }

    Path writeTo(Path file) throws IOException {
        return Files.writeString(
                file, Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(this) + "\n");
    }

    /** Prints each app's address, and the heading of the page that it serves. */
    void fetchPages(PrintWriter out) {
        hosts.forEach((name, host) -> {
            URI page = URI.create("http://" + host.address() + ":" + host.webPort() + "/");
            Matcher heading = HEADING.matcher(fetch(name, page));
            out.println("  " + name + "  " + page + "  " + (heading.find() ? heading.group(1) : "(no heading)"));
        });
    }

    private static String fetch(String name, URI page) {
        try {
            URLConnection connection = page.toURL().openConnection(Proxy.NO_PROXY);
            connection.setConnectTimeout(TIMEOUT_MILLIS);
            connection.setReadTimeout(TIMEOUT_MILLIS);
            try (InputStream body = connection.getInputStream()) {
                return new String(body.readAllBytes(), UTF_8);
            }
        } catch (IOException e) {
            throw new LocalServerException(
                    "The app on " + name + " does not answer at " + page + ": " + e.getMessage(), e);
        }
    }
}
