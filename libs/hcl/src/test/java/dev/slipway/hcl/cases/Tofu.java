package dev.slipway.hcl.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Parser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Asks the {@code tofu} on the PATH about many expressions at once. Its console stops at the first line that fails,
 * but reports every local value that does and carries on. So each expression is a local value in a file of its own.
 */
final class Tofu {
    private static final Pattern CASE_FILE = Pattern.compile("\\n +on (?:module_)?case_(\\d+)[./]");
    private static final String SEPARATOR = "\"-- next --\"\n";

    private final Path directory;

    private record Output(int status, String text, String errors) {}

    Tofu(Path directory) throws IOException {
        this.directory = directory;
        Fixture.copyTo(directory);
    }

    List<Answer> evaluate(List<String> sources) throws IOException, InterruptedException {
        Map<Integer, Answer> answers = new TreeMap<>();
        List<Integer> pending = new ArrayList<>();
        for (String source : sources) {
            write(pending.size(), source);
            pending.add(pending.size());
        }
        // A syntax error keeps the console from starting, so it takes another round without that file.
        while (!pending.isEmpty()) {
            Output output = ask(pending);
            Map<Integer, Answer> found = failures(output.errors());
            String[] texts = output.text().split("(?m)^" + SEPARATOR, -1);
            for (int i = 0; 3 * i + 4 < texts.length; i++) {
                found.putIfAbsent(
                        pending.get(i),
                        new Answer.Result(
                                texts[3 * i + 1].strip(), texts[3 * i + 2].strip(), texts[3 * i + 3].strip()));
            }
            if (!pending.removeAll(found.keySet())) {
                throw new IllegalStateException("tofu answered nothing: " + output.errors());
            }
            answers.putAll(found);
            for (int index : found.keySet()) {
                Files.delete(directory.resolve("case_" + index + ".tf"));
            }
        }
        return List.copyOf(answers.values());
    }

    boolean parses(String file) throws IOException, InterruptedException {
        return run(file + "\n", "fmt", "-").status() == 0;
    }

    /** OpenTofu has no {@code convert}, so a module's variable does that work, as it would for a user. */
    private void write(int index, String source) throws IOException {
        String text = "locals {\n  case_" + index + " = " + source + "\n}\n";
        if (Parser.parseExpression("case", source + "\n").expression() instanceof Expression.Call call
                && call.name().equals("convert")
                && call.arguments().size() == 2) {
            Files.writeString(
                    Files.createDirectory(directory.resolve("module_case_" + index))
                            .resolve("main.tf"),
                    "variable \"given\" {\n  type = %s\n}\noutput \"taken\" {\n  value = var.given\n}\n"
                            .formatted(part(source, call.arguments().getLast())));
            text = """
                    module "case_%1$d" {
                      source = "./module_case_%1$d"
                      given  = %2$s
                    }
                    locals {
                      case_%1$d = module.case_%1$d.taken
                    }
                    """.formatted(index, part(source, call.arguments().getFirst()));
        }
        Files.writeString(directory.resolve("case_" + index + ".tf"), text);
    }

    private static String part(String source, Expression expression) {
        return source.substring(
                expression.range().start().offset(), expression.range().end().offset());
    }

    private Output ask(List<Integer> cases) throws IOException, InterruptedException {
        Output modules = run("", "get");
        if (modules.status() != 0) {
            return modules;
        }
        StringBuilder input = new StringBuilder(SEPARATOR);
        for (int index : cases) {
            for (String question : List.of("%s", "type(%s)", "nonsensitive(%s == null)")) {
                input.append(question.replace("%s", "local.case_" + index))
                        .append('\n')
                        .append(SEPARATOR);
            }
        }
        return run(input.toString(), "console");
    }

    private static Map<Integer, Answer> failures(String errors) {
        Map<Integer, Answer> failures = new HashMap<>();
        for (String diagnostic : errors.split("(?m)^(?=Error: |Warning: )", -1)) {
            Matcher file = CASE_FILE.matcher(diagnostic);
            if (diagnostic.startsWith("Error: ") && file.find()) {
                failures.putIfAbsent(Integer.valueOf(file.group(1)), new Answer.Failure(diagnostic.strip()));
            }
        }
        return failures;
    }

    private Output run(String input, String command, String... arguments) throws IOException, InterruptedException {
        Path output = directory.resolve("stdout");
        Path errors = directory.resolve("stderr");
        ProcessBuilder builder = new ProcessBuilder("tofu", command, "-no-color")
                .directory(directory.toFile())
                .redirectInput(
                        Files.writeString(directory.resolve("stdin"), input).toFile())
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile());
        builder.command().addAll(List.of(arguments));
        builder.environment().putAll(Map.of("CHECKPOINT_DISABLE", "1", "TF_CLI_CONFIG_FILE", "/dev/null"));
        Process process = builder.start();
        try {
            if (!process.waitFor(5, TimeUnit.MINUTES)) {
                throw new IllegalStateException("tofu " + command + " did not end");
            }
        } finally {
            process.destroyForcibly();
        }
        return new Output(
                process.exitValue(),
                new String(Files.readAllBytes(output), UTF_8),
                new String(Files.readAllBytes(errors), UTF_8));
    }
}
