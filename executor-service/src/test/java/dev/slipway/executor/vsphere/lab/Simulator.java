package dev.slipway.executor.vsphere.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.executor.ssh.fleet.Programs;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * VMware's vCenter simulator, behind the front in {@code src/test/go}. The datacenter DC0 has the cluster DC0_C0, the
 * folder apps/web, and the templates debian and windows. The front refuses a request that departs from the WSDL's
 * order, and gives every list in pages of four.
 */
public final class Simulator implements AutoCloseable {
    public static final String PASSWORD = "s3cret <&>";

    private static final Optional<Path> PROGRAM = Programs.find("slipway-vcsim");
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** What becomes of one request. */
    public enum Fault {
        /** It gets a 503, and has no effect. */
        UNAVAILABLE,
        /** It is carried out, and the connection is cut. */
        LOSE,
        /** There is no reply. Its task runs until {@link #release}, and has its effect only then. */
        SLOW_HOLD,
        /** Its task succeeds, with no effect. */
        SKIP,
        /** Its task fails, since the datastore is full. */
        NO_SPACE,
        /** The reply is a document that declares an entity. */
        ENTITY
    }

    public record Machine(String uuid, String power, String name) {}

    private final Process process;
    private final Path certificate;
    private final String server;
    private final String controls;

    /** It keeps its files in the directory. */
    public Simulator(Path directory) throws IOException {
        certificate = directory.resolve("vcenter.pem");
        Path log = directory.resolve("vcsim.log");
        ProcessBuilder builder = new ProcessBuilder(PROGRAM.orElseThrow().toString(), certificate.toString())
                .redirectError(log.toFile());
        builder.environment().put("TMPDIR", directory.toString());
        process = builder.start();
        String line = process.inputReader(UTF_8).readLine();
        if (line == null) {
            throw new IOException("The simulator did not start: " + Programs.read(log));
        }
        server = line.substring(0, line.indexOf(' '));
        controls = line.substring(line.indexOf(' ') + 1);
    }

    public static boolean isInstalled() {
        return PROGRAM.isPresent();
    }

    /** All that the provider needs to log in, and to trust the certificate. */
    public Map<String, String> environment() {
        return Map.of(
                "VSPHERE_SERVER",
                server,
                "VSPHERE_USER",
                "user",
                "VSPHERE_PASSWORD",
                PASSWORD,
                "SSL_CERT_FILE",
                certificate.toString());
    }

    public String server() {
        return server;
    }

    /** The templates are left out. */
    public List<Machine> machines() {
        return control("machines").stream()
                .map(line -> line.split(" ", 3))
                .map(words -> new Machine(words[0], words[1], words[2]))
                .toList();
    }

    /** The method of each request so far. */
    public List<String> methods() {
        return control("requests").stream().map(line -> line.split(" ", 2)[0]).toList();
    }

    /** The XML of each request of one method. */
    public List<String> requests(String method) {
        return control("requests").stream()
                .filter(line -> line.startsWith(method + " "))
                .toList();
    }

    /** Faults queue up, and each is for one request. */
    public Simulator next(String method, Fault fault) {
        control(
                "next",
                "method",
                method,
                "fault",
                fault.name().toLowerCase(Locale.ROOT).replace('_', '-'));
        return this;
    }

    /** Lets the slow tasks end. */
    public void release() {
        control("release");
    }

    public void expireSessions() {
        control("expire");
    }

    /** Has a machine's tools run, and report this. */
    public void guestReports(String machine, String hostName, String address, String gateway) {
        control("guest", "name", machine, "host", hostName, "address", address, "gateway", gateway);
    }

    /** Posts that a customisation has "started", "succeeded" or "failed", which the simulator never does itself. */
    public void customization(String machine, String kind, String message) {
        control("event", "name", machine, "kind", kind, "message", message);
    }

    /** Gives a machine 512 MiB of memory, and one more disk. */
    public void tamperWith(String machine) {
        control("tamper", "name", machine);
    }

    public void delete(String machine) {
        control("delete", "name", machine);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private List<String> control(String name, String... parameters) {
        String query = IntStream.range(0, parameters.length / 2)
                .mapToObj(i -> parameters[2 * i] + "=" + URLEncoder.encode(parameters[2 * i + 1], UTF_8))
                .collect(Collectors.joining("&"));
        HttpRequest request = HttpRequest.newBuilder(URI.create(controls + "/" + name + "?" + query))
                .POST(HttpRequest.BodyPublishers.noBody())
                .build();
        return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                .join()
                .body()
                .lines()
                .toList();
    }
}
