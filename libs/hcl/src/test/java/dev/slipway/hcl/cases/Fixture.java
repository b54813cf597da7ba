package dev.slipway.hcl.cases;

import dev.slipway.hcl.eval.Environment;
import dev.slipway.hcl.eval.Evaluator;
import dev.slipway.hcl.eval.FileSource;
import dev.slipway.hcl.eval.Scope;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Parser;
import dev.slipway.hcl.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** What a test's expression can see: the locals of {@code fixture.tf}, and the files beside it. */
public final class Fixture {
    private static final Map<String, byte[]> FILES = read();
    public static final Environment ENVIRONMENT = Environment.pure().withFiles(FileSource.of(FILES));
    public static final Scope SCOPE = locals(Value.unknown());

    private Fixture() {}

    public static Value evaluate(String source) {
        return evaluate(source, ENVIRONMENT);
    }

    public static Value evaluate(String source, Environment environment) {
        return evaluate(source, environment, SCOPE);
    }

    static Value evaluate(String source, Environment environment, Scope scope) {
        return new Evaluator(environment)
                .evaluate(Parser.parseExpression("case", source + "\n").orThrow(), scope);
    }

    static void copyTo(Path directory) throws IOException {
        for (Map.Entry<String, byte[]> file : FILES.entrySet()) {
            Path target = directory.resolve(file.getKey());
            Files.createDirectories(target.getParent());
            Files.write(target, file.getValue());
        }
    }

    private static Map<String, byte[]> read() {
        try (Stream<Path> paths = Files.walk(LanguageCase.ROOT)) {
            Map<String, byte[]> files = new HashMap<>();
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                files.put(LanguageCase.ROOT.relativize(file).toString(), Files.readAllBytes(file));
            }
            return files;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The locals, once the resource's output is {@code output}. */
    static Scope locals(Value output) {
        Body file = Parser.parseFile("fixture.tf", FILES.get("fixture.tf")).body();
        Scope resources = Scope.of(Map.of(
                "terraform_data", Value.object(Map.of("later", Value.object(Map.of("output", output))))));
        Map<String, Value> locals = new HashMap<>();
        for (Attribute local : file.blocksOfType("locals").getFirst().body().attributes()) {
            locals.put(local.name(), new Evaluator(ENVIRONMENT).evaluate(local.expression(), resources));
        }
        return Scope.of(Map.of("local", Value.object(locals)));
    }
}
