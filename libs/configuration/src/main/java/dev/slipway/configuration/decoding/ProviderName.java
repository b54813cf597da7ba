package dev.slipway.configuration.decoding;

import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Identifiers;
import dev.slipway.hcl.syntax.Step;
import dev.slipway.hcl.value.NullValue;
import dev.slipway.hcl.value.StringValue;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A provider configuration as one module names it: {@code aws} or {@code aws.east}.
 *
 * @param alias empty for the default configuration
 */
record ProviderName(String localName, String alias) {
    /** The provider that a resource has unless it says otherwise. */
    static ProviderName impliedBy(String resourceType) {
        return new ProviderName(resourceType.split("_", 2)[0], "");
    }

    static Optional<ProviderName> of(Expression expression) {
        return switch (expression) {
            case Expression.Variable name -> Optional.of(new ProviderName(name.name(), ""));
            // The parser takes the name of the null provider for the value.
            case Expression.Literal(NullValue value, SourceRange range) -> Optional.of(new ProviderName("null", ""));
            case Expression.Literal(StringValue key, SourceRange range) -> parse(key.value());
            case Expression.Traversal(Expression source, List<Step> steps, SourceRange range)
            when steps.size() == 1 && steps.getFirst() instanceof Step.GetAttribute alias ->
                of(source).map(name -> new ProviderName(name.localName(), alias.name()));
            default -> Optional.empty();
        };
    }

    static Optional<ProviderName> of(Expression expression, Problems problems) {
        Optional<ProviderName> name = of(expression);
        if (name.isEmpty()) {
            problems.error(
                    "Invalid provider reference",
                    "Name a provider, with an alias or without: aws or aws.east.",
                    expression.range());
        }
        return name;
    }

    /** The key of an object is text to the parser. */
    private static Optional<ProviderName> parse(String text) {
        String[] parts = text.split("\\.", 2);
        return Stream.of(parts).allMatch(Identifiers::isValid)
                ? Optional.of(new ProviderName(parts[0], parts.length == 1 ? "" : parts[1]))
                : Optional.empty();
    }

    /** What follows the provider's name or address. */
    String suffix() {
        return alias.isEmpty() ? "" : "." + alias;
    }

    @Override
    public String toString() {
        return localName + suffix();
    }
}
