package dev.slipway.systemtests.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.net.http.HttpRequest;
import java.util.Set;

/** One reading of {@code /q/metrics}. */
public record Scrape(String text) {
    public static Scrape of(Server server) throws IOException {
        return new Scrape(server.api().text("/q/metrics"));
    }

    /** With no token. */
    public static Scrape of(Service service) throws IOException {
        return new Scrape(
                new String(Api.fetch(HttpRequest.newBuilder(service.address().resolve("/q/metrics"))), UTF_8));
    }

    /** {@code series} is written as it is served, with its labels in alphabetical order. */
    public double value(String series) {
        return text.lines()
                .filter(line -> line.startsWith(series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length() + 1)))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No " + series + " in:\n" + text));
    }

    /** The names that have a sample. */
    public Set<String> names() {
        return text.lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split("[{ ]", 2)[0])
                .collect(toSet());
    }
}
