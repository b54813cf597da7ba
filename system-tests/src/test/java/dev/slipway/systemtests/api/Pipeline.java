package dev.slipway.systemtests.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Runs the jobs of a file in {@code examples/ci}. It plays as much of each CI system as hands values from one command
 * to the next, and leaves it to the test when a job runs.
 */
abstract class Pipeline {
    final String text;
    /** What the system's settings hold, and what earlier jobs have passed on. */
    final Map<String, String> values = new HashMap<>();

    private final Map<String, String> machine = new HashMap<>();
    private final StringBuilder log = new StringBuilder();
    private Path workspace;

    Pipeline(String file) throws IOException {
        this.text = Files.readString(Build.ROOT.resolve("examples/ci").resolve(file));
    }

    /** Runs a job's commands in a directory, with a {@code PATH}, and gives what they printed. */
    String run(String job, Path directory, String path) throws IOException {
        workspace = directory;
        machine.putAll(Map.of("PATH", path, "CI", "true"));
        log.setLength(0);
        run(job);
        assertThat(log).as("what the job %s printed", job).isNotEmpty();
        return log.toString();
    }

    abstract void run(String job) throws IOException;

    /** The output {@code url}, as the pipeline has read it. */
    abstract String url();

    Outcome shell(Map<String, String> environment, String... command) throws IOException {
        Map<String, String> all = new HashMap<>(machine);
        all.putAll(environment);
        Outcome outcome = Program.run(List.of(command), all, workspace).succeeded();
        log.append(outcome.printed());
        return outcome;
    }

    void readAssignments(String file, String prefix) throws IOException {
        Files.readAllLines(workspace.resolve(file)).stream()
                .map(line -> line.split("=", 2))
                .forEach(pair -> values.put(prefix + pair[0], pair[1]));
    }

    static final class GitHub extends Pipeline {
        private final JsonNode workflow = new YAMLMapper().readTree(text);

        GitHub(Server server) throws IOException {
            super("github-actions.yml");
            values.putAll(
                    Map.of("vars.SLIPWAY_ADDR", server.address().toString(), "secrets.SLIPWAY_TOKEN", server.token()));
        }

        @Override
        void run(String name) throws IOException {
            JsonNode job = workflow.path("jobs").required(name);
            Map<String, String> environment = expand(workflow.path("env"));
            environment.putAll(expand(job.path("env")));
            environment.put("GITHUB_OUTPUT", "step-output");
            for (JsonNode step : job.path("steps")) {
                if (step.has("run")) {
                    shell(
                            environment,
                            "bash",
                            "-eo",
                            "pipefail",
                            "-c",
                            step.get("run").asText());
                    if (step.has("id")) {
                        readAssignments("step-output", "steps." + step.get("id").asText() + ".outputs.");
                    }
                }
            }
            expand(job.path("outputs"))
                    .forEach((output, value) -> values.put("needs." + name + ".outputs." + output, value));
        }

        @Override
        String url() {
            return expand(workflow.at("/jobs/apply/environment")).get("url");
        }

        private Map<String, String> expand(JsonNode map) {
            Map<String, String> expanded = new HashMap<>();
            map.forEachEntry((name, value) -> expanded.put(
                    name,
                    Pattern.compile("\\$\\{\\{ (\\S+) }}")
                            .matcher(value.asText())
                            .replaceAll(use -> Matcher.quoteReplacement(
                                    Objects.requireNonNull(values.get(use.group(1)), use.group())))));
            return expanded;
        }
    }

    static final class GitLab extends Pipeline {
        private final JsonNode jobs = new YAMLMapper().readTree(text);

        GitLab(Server server) throws IOException {
            super("gitlab-ci.yml");
            values.putAll(Map.of("SLIPWAY_ADDR", server.address().toString(), "SLIPWAY_TOKEN", server.token()));
            jobs.path("variables").forEachEntry((name, value) -> values.put(name, value.asText()));
        }

        @Override
        void run(String name) throws IOException {
            JsonNode job = jobs.required(name);
            shell(
                    values,
                    "sh",
                    "-ec",
                    job.path("script").valueStream().map(JsonNode::asText).collect(Collectors.joining("\n")));
            if (job.at("/artifacts/reports/dotenv").isTextual()) {
                readAssignments(job.at("/artifacts/reports/dotenv").asText(), "");
            }
        }

        @Override
        String url() {
            return values.get(jobs.at("/apply/environment/url").asText().substring(1));
        }
    }

    static final class Jenkins extends Pipeline {
        private static final Pattern SHELL_STEP = Pattern.compile("(?:env\\.(\\w+) = sh\\(script: |\\bsh )'([^']*)'");

        Jenkins(Server server) throws IOException {
            super("Jenkinsfile");
            values.put("SLIPWAY_ADDR", server.address().toString());
            Pattern.compile("(?m)^ +([A-Z_]+) = (credentials\\()?'(.*)'")
                    .matcher(text)
                    .results()
                    .forEach(line -> values.put(line.group(1), line.group(2) == null ? line.group(3) : server.token()));
        }

        @Override
        void run(String name) throws IOException {
            int start = text.indexOf(name.equals("withdraw") ? "aborted {" : "stage('" + name + "')");
            Matcher step = SHELL_STEP.matcher(text.substring(start, text.indexOf("\n        }", start)));
            while (step.find()) {
                Outcome outcome = shell(values, "sh", "-xec", step.group(2));
                if (step.group(1) != null) {
                    values.put(step.group(1), outcome.out().strip());
                }
            }
        }

        @Override
        String url() {
            return values.get("URL");
        }
    }
}
