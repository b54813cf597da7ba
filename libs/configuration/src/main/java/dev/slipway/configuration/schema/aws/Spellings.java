package dev.slipway.configuration.schema.aws;

import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.hcl.value.Type.STRING;

import dev.slipway.configuration.schema.AttributeSchema;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Arguments whose values EC2 gives back in a spelling of its own. */
final class Spellings {
    private static final Pattern DECIMAL = Pattern.compile("\\d{1,20}(\\.\\d{0,20})?|\\.\\d{1,20}");

    private Spellings() {}

    static AttributeSchema price() {
        return spelled(Spellings::price, "must be a price in dollars, such as \"0.05\"");
    }

    static AttributeSchema time() {
        return spelled(Spellings::time, "must be a time such as \"2030-01-31T12:00:00Z\"");
    }

    private static AttributeSchema spelled(Function<String, Optional<?>> meaning, String rule) {
        return defaultedOf(STRING)
                .replacing()
                .checked(
                        text -> text.asString().isEmpty()
                                || meaning.apply(text.asString()).isPresent(),
                        rule)
                .sameWhen((one, other) -> meaning.apply(one.asString()).equals(meaning.apply(other.asString())));
    }

    private static Optional<BigDecimal> price(String text) {
        return Optional.of(text)
                .filter(DECIMAL.asMatchPredicate())
                .map(BigDecimal::new)
                .map(BigDecimal::stripTrailingZeros);
    }

    private static Optional<Long> time(String text) {
        try {
            return Optional.of(OffsetDateTime.parse(text).toEpochSecond());
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
