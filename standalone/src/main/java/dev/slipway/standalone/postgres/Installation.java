package dev.slipway.standalone.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.slipway.standalone.machine.SearchPath;
import dev.slipway.standalone.machine.StartException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The programs of one PostgreSQL version on this machine. */
record Installation(Path bin, int major) {
    private static final String SETTING = "SLIPWAY_POSTGRES_BIN";
    private static final int OLDEST = 14;
    private static final Pattern VERSION = Pattern.compile("\\(PostgreSQL\\) (\\d+)");

    /** Where Debian, the RPM packages and Homebrew put versions side by side, outside {@code PATH}. */
    private static final Map<String, String> VERSIONED_DIRECTORIES = Map.of(
            "/usr/lib/postgresql", "*",
            "/usr", "pgsql-*",
            "/opt/homebrew/opt", "postgresql*",
            "/usr/local/opt", "postgresql*");

    /** The version that wrote the data directory, or the newest if there is no data yet. */
    static Installation choose(Map<String, String> environment, Path data) throws IOException {
        List<Installation> found = findAll(environment);
        if (found.isEmpty()) {
            String named = environment.getOrDefault(SETTING, "");
            throw new StartException(
                    named.isEmpty()
                            ? "PostgreSQL " + OLDEST + " or later is not installed. Install it (`apt-get install"
                                    + " postgresql`, or `brew install postgresql@17`), or set " + SETTING
                                    + " to the directory that holds initdb and postgres."
                            : SETTING + " is " + named + ", which does not hold the initdb and postgres of PostgreSQL "
                                    + OLDEST + " or later.");
        }
        Path versionFile = data.resolve("PG_VERSION");
        if (!Files.exists(versionFile)) {
            return found.stream()
                    .max(Comparator.comparingInt(Installation::major))
                    .orElseThrow();
        }
        String needed = Files.readString(versionFile).strip();
        return found.stream()
                .filter(installation -> needed.equals(Integer.toString(installation.major())))
                .findFirst()
                .orElseThrow(() -> new StartException("The database in " + data + " was made by PostgreSQL " + needed
                        + ", but only PostgreSQL "
                        + found.stream()
                                .map(other -> Integer.toString(other.major()))
                                .distinct()
                                .collect(joining(" and "))
                        + " was found. Install PostgreSQL " + needed + " and set " + SETTING
                        + " to its bin directory, or convert the data with pg_upgrade."));
    }

    Path program(String name) {
        return bin.resolve(name);
    }

    private static List<Installation> findAll(Map<String, String> environment) throws IOException {
        Set<Path> directories = new LinkedHashSet<>();
        for (Path candidate : candidates(environment)) {
            if (Files.isExecutable(candidate.resolve("initdb")) && Files.isExecutable(candidate.resolve("postgres"))) {
                directories.add(candidate.toRealPath());
            }
        }
        List<Installation> found = new ArrayList<>();
        for (Path bin : directories) {
            Process process = new ProcessBuilder(bin.resolve("postgres").toString(), "--version")
                    .redirectErrorStream(true)
                    .start();
            Matcher version =
                    VERSION.matcher(new String(process.getInputStream().readAllBytes(), UTF_8));
            if (version.find() && Integer.parseInt(version.group(1)) >= OLDEST) {
                found.add(new Installation(bin, Integer.parseInt(version.group(1))));
            }
        }
        return found;
    }

    private static List<Path> candidates(Map<String, String> environment) throws IOException {
        String named = environment.getOrDefault(SETTING, "");
        if (!named.isEmpty()) {
            return List.of(Path.of(named));
        }
        List<Path> candidates = new ArrayList<>(SearchPath.of(environment).directories());
        for (Map.Entry<String, String> place : VERSIONED_DIRECTORIES.entrySet()) {
            Path parent = Path.of(place.getKey());
            if (Files.isDirectory(parent)) {
                try (var versions = Files.newDirectoryStream(parent, place.getValue())) {
                    versions.forEach(version -> candidates.add(version.resolve("bin")));
                }
            }
        }
        return candidates;
    }
}
