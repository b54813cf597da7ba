package dev.slipway.configuration.tasks.file;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.tasks.Templates;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.diagnostic.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A string that looks values up in the environment, in Consul or in Vault, in a small part of Go's template language. */
final class Template {
    /** Other text in double braces is not for this program, and stays as it is. */
    private static final Pattern LOOK_UP =
            Pattern.compile("\\{\\{-?\\s*+(?:with\\s++)?(?:env|mustEnv|key|secret)\\w*+\\s++\\\\?[\"`]");

    private static final String QUOTED = "(?:\"[^\"\\\\]*+\"|`[^`]*+`)";
    private static final Pattern STRING = Pattern.compile(QUOTED);
    private static final Pattern CALL = Pattern.compile("(env|key|with\\s+secret)\\s+(" + QUOTED + ")");
    private static final String DATA = "\\.Data((?:\\.[\\p{L}_][\\p{L}\\p{Nd}_]*+){0,20})";
    private static final Pattern FIELD = Pattern.compile(DATA);
    private static final Pattern INDEX = Pattern.compile("index\\s+" + DATA + "((?:\\s+" + QUOTED + "){1,20})");

    private sealed interface Part {}

    private record Literal(String text) implements Part {}

    private record Env(String name) implements Part {}

    private record Key(String path) implements Part {}

    private record Field(String secret, List<String> steps) implements Part {}

    private final SourceRange range;
    private final List<Part> parts = new ArrayList<>();

    /** The secret of the {@code with} that is open. */
    private @Nullable String secret;

    private Template(SourceRange range) {
        this.range = range;
    }

    /** Throws a {@link DiagnosticException} for a form that is not supported. */
    static Template parse(Node.Text text) {
        Template template = new Template(text.range());
        if (LOOK_UP.matcher(text.text()).find()) {
            template.read(text.text());
        } else {
            template.parts.add(new Literal(text.text()));
        }
        return template;
    }

    static void refuse(Node.Text text, Problems problems) {
        if (LOOK_UP.matcher(text.text()).find()) {
            problems.error(
                    "Template not allowed here",
                    "Templates are filled in only in terraform_provider blocks, and in a webhook's secret.",
                    text.range());
        }
    }

    SourceRange range() {
        return range;
    }

    boolean usesConsul() {
        return parts.stream().anyMatch(Key.class::isInstance);
    }

    boolean usesVault() {
        return parts.stream().anyMatch(Field.class::isInstance);
    }

    /** Throws a {@link DiagnosticException} if a key, a secret or its field is missing. An unset variable is empty. */
    String fill(Templates source) {
        return parts.stream()
                .map(part -> switch (part) {
                    case Literal literal -> literal.text();
                    case Env env -> source.env(env.name()).orElse("");
                    case Key key ->
                        source.key(key.path()).orElseThrow(() -> missing("Consul has no key \"" + key.path() + "\"."));
                    case Field field -> field(field, source);
                })
                .collect(Collectors.joining());
    }

    private String field(Field field, Templates source) {
        JsonNode value = source.secret(field.secret())
                .orElseThrow(() -> missing("Vault has no secret \"" + field.secret() + "\"."));
        String name = ".Data." + String.join(".", field.steps());
        for (String step : field.steps()) {
            if (!value.hasNonNull(step)) {
                List<String> names =
                        value.propertyStream().map(Map.Entry::getKey).toList();
                throw missing("The secret \"" + field.secret() + "\" has no " + name + "."
                        + (value.path("data").has(step)
                                ? " Version 2 of the key-value engine has it at .Data.data." + step + "."
                                : Suggestions.didYouMean(step, names)));
            }
            value = value.get(step);
        }
        if (value.isContainerNode()) {
            throw missing(name + " of the secret \"" + field.secret() + "\" is not a single value.");
        }
        return value.asText();
    }

    private void read(String text) {
        int position = 0;
        boolean trimStart = false;
        while (true) {
            int open = text.indexOf("{{", position);
            String literal = text.substring(position, open < 0 ? text.length() : open);
            literal = trimStart ? literal.stripLeading() : literal;
            if (open < 0) {
                parts.add(new Literal(literal));
                break;
            }
            int close = text.indexOf("}}", open + 2);
            if (close < 0) {
                throw invalid("A {{ has no }}.");
            }
            String action = text.substring(open + 2, close);
            boolean trimEnd = action.startsWith("-");
            action = trimEnd ? action.substring(1) : action;
            trimStart = action.endsWith("-");
            parts.add(new Literal(trimEnd ? literal.stripTrailing() : literal));
            act((trimStart ? action.substring(0, action.length() - 1) : action).strip());
            position = close + 2;
        }
        if (secret != null) {
            throw invalid("{{ with secret }} has no {{ end }}.");
        }
    }

    private void act(String action) {
        Matcher call = CALL.matcher(action);
        Matcher field = FIELD.matcher(action);
        Matcher index = INDEX.matcher(action);
        if (call.matches()) {
            call(call.group(1), unquote(call.group(2)));
        } else if (secret != null && action.equals("end")) {
            secret = null;
        } else if (secret != null && field.matches() && !field.group(1).isEmpty()) {
            parts.add(new Field(secret, steps(field.group(1)).toList()));
        } else if (secret != null && index.matches()) {
            Stream<String> keys = STRING.matcher(index.group(2)).results().map(key -> unquote(key.group()));
            parts.add(
                    new Field(secret, Stream.concat(steps(index.group(1)), keys).toList()));
        } else {
            throw invalid("{{ " + action + " }} is not supported here. The forms are {{ env \"NAME\" }},"
                    + " {{ key \"path\" }} and {{ with secret \"path\" }}{{ .Data.field }}{{ end }}.");
        }
    }

    private void call(String function, String argument) {
        if (argument.isEmpty()) {
            throw invalid("The argument of " + function + " is empty.");
        }
        if (function.equals("env")) {
            parts.add(new Env(argument));
        } else if (function.equals("key")) {
            if (argument.contains("@")) {
                throw invalid("A key is read in the agent's own datacenter, and cannot name one with @.");
            }
            parts.add(new Key(argument.startsWith("/") ? argument.substring(1) : argument));
        } else if (secret == null) {
            secret = argument;
        } else {
            throw invalid("One {{ with secret }} must have its {{ end }} before the next.");
        }
    }

    private static Stream<String> steps(String chain) {
        return Stream.of(chain.split("\\.", -1)).skip(1);
    }

    private static String unquote(String quoted) {
        return quoted.substring(1, quoted.length() - 1);
    }

    private DiagnosticException invalid(String detail) {
        return DiagnosticException.error("Invalid template", detail, range);
    }

    private DiagnosticException missing(String detail) {
        return DiagnosticException.error("Template cannot be filled in", detail, range);
    }
}
