package dev.slipway.hcl.cases;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One entry of a {@code .cases} file.
 *
 * <pre>
 * # A comment.
 * &gt; source text, which runs on until a line that starts with "= " or "! "
 * = the result
 * ! line:column of an error, and its text; one line for each
 * ~ why OpenTofu gives something else, if it does
 * </pre>
 *
 * @param expected the "=" and "!" lines
 */
public record LanguageCase(String place, String source, List<String> expected, Optional<String> difference) {
    public static final Path ROOT = Path.of("src/test/resources/language");

    /** The cases that are expressions to evaluate. */
    public static List<LanguageCase> expressions() {
        return Stream.concat(in("expressions"), in("functions")).toList();
    }

    /** The cases that are whole files to parse. */
    public static List<LanguageCase> files() {
        return in("syntax").toList();
    }

    public boolean fails() {
        return expected.stream().anyMatch(line -> line.startsWith("! "));
    }

    @Override
    public String toString() {
        return place + ": " + source;
    }

    private static Stream<LanguageCase> in(String directory) {
        try (Stream<Path> files = Files.list(ROOT.resolve(directory))) {
            List<LanguageCase> cases = new ArrayList<>();
            for (Path file : files.sorted().toList()) {
                cases.addAll(read(file));
            }
            return cases.stream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<LanguageCase> read(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        List<LanguageCase> cases = new ArrayList<>();
        int next = 0;
        while (next < lines.size()) {
            int start = next++;
            String first = lines.get(start);
            String place = file.getFileName() + ":" + next;
            if (first.isEmpty() || first.startsWith("#")) {
                continue;
            }
            while (next < lines.size() && !isOutcome(lines.get(next))) {
                next++;
            }
            int outcome = next;
            while (next < lines.size() && isOutcome(lines.get(next))) {
                next++;
            }
            if (!first.startsWith("> ") || outcome == next) {
                throw new IllegalStateException(place + ": a case needs a \"> \" line and an outcome");
            }
            List<String> expected = List.copyOf(lines.subList(outcome, next));
            boolean differs = next < lines.size() && lines.get(next).startsWith("~ ");
            cases.add(new LanguageCase(
                    place,
                    String.join("\n", lines.subList(start, outcome)).substring(2),
                    expected,
                    differs ? Optional.of(lines.get(next++).substring(2)) : Optional.empty()));
        }
        return cases;
    }

    private static boolean isOutcome(String line) {
        return line.startsWith("= ") || line.startsWith("! ");
    }
}
