package dev.slipway.hcl.eval;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.Suggestions;
import dev.slipway.hcl.function.CallContext;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Parser;
import dev.slipway.hcl.syntax.Reference;
import dev.slipway.hcl.syntax.References;
import dev.slipway.hcl.value.LimitException;
import dev.slipway.hcl.value.Limits;
import dev.slipway.hcl.value.Value;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Gives functions what they need from the environment, and evaluates their templates. */
final class EnvironmentContext implements CallContext {
    /** Low, so that a template which includes itself is named as the cause before another limit is reached. */
    private static final int MAX_TEMPLATE_DEPTH = 16;

    private final Evaluation evaluation;
    private final Environment environment;
    private int templateDepth;

    EnvironmentContext(Evaluation evaluation, Environment environment) {
        this.evaluation = evaluation;
        this.environment = environment;
    }

    @Override
    public Limits limits() {
        return environment.limits();
    }

    @Override
    public void spend(long steps) {
        evaluation.spend(steps);
    }

    @Override
    public Optional<Instant> time() {
        return environment.time();
    }

    @Override
    public Optional<Instant> planTime() {
        return environment.planTime();
    }

    @Override
    public Optional<RandomGenerator> entropy() {
        return environment.entropy();
    }

    @Override
    public byte[] readFile(String path) throws IOException {
        return environment.files().read(path);
    }

    @Override
    public boolean fileExists(String path) throws IOException {
        return switch (environment.files().kind(path)) {
            case FILE -> true;
            case ABSENT -> false;
            case DIRECTORY -> throw new IOException("it is a directory, not a file");
        };
    }

    @Override
    public List<String> listFiles(String directory) throws IOException {
        return environment.files().list(directory);
    }

    @Override
    public String absolutePath(String path) {
        return environment.files().absolute(path);
    }

    @Override
    public String expandHome(String path) {
        return environment.files().expandHome(path);
    }

    @Override
    public Value renderTemplate(String name, String source, Map<String, Value> variables) {
        if (templateDepth >= MAX_TEMPLATE_DEPTH) {
            throw new LimitException(Diagnostic.error(
                    "Limit exceeded",
                    "The limit on templates within templates is " + MAX_TEMPLATE_DEPTH
                            + ". Does a template include itself?"));
        }
        // A template that includes others several times over multiplies the work as a loop does.
        evaluation.spend(100 + source.length() / 100);
        Expression template = Parser.parseTemplate(name, source).orThrow();
        for (Reference reference : References.in(template)) {
            if (!variables.containsKey(reference.root())) {
                throw DiagnosticException.error(
                        "Missing template variable",
                        "The template uses \"" + reference.root() + "\", which is not among the variables passed to it."
                                + Suggestions.didYouMean(reference.root(), variables.keySet()),
                        reference.range());
            }
        }
        templateDepth++;
        try {
            return evaluation.evaluate(template, Scope.of(variables));
        } finally {
            templateDepth--;
        }
    }
}
