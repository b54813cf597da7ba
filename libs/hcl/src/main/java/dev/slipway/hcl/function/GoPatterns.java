package dev.slipway.hcl.function;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.function.Predicate;

/** Regular expressions in Go's syntax, for use outside the functions. */
public final class GoPatterns {
    private GoPatterns() {}

    /**
     * Tells whether a text has a match anywhere in it.
     *
     * @throws IllegalArgumentException if the expression is invalid or too large, with a phrase that says why
     */
    public static Predicate<String> finder(String expression) {
        try {
            RegexBounds.check(expression, 0);
            Pattern pattern = Pattern.compile(expression);
            return text -> pattern.matcher(text).find();
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(e.getDescription(), e);
        } catch (FunctionException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }
}
