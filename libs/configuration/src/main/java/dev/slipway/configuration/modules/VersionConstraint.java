package dev.slipway.configuration.modules;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A constraint such as {@code ~> 3.2, != 3.2.1}. */
public final class VersionConstraint {
    private static final Pattern TERM = Pattern.compile(
            "\\s*+([<>!]=|~>|[<>=]|)\\s*+v?(\\d{1,18}+(?:\\.\\d{1,18}+){0,9}+)(-[\\w.-]++)?(?:\\+[\\w.-]++)?\\s*+");

    private final List<Term> terms;

    private record Term(String operator, List<Long> numbers, String prerelease) {
        long number(int position) {
            return position < numbers.size() ? numbers.get(position) : 0;
        }

        /** Compares the first numbers of the two. */
        int compare(Term other, int length) {
            return IntStream.range(0, length)
                    .map(position -> Long.compare(number(position), other.number(position)))
                    .filter(order -> order != 0)
                    .findFirst()
                    .orElse(0);
        }

        /** A pre-release is chosen only by a term that names a pre-release of the same version. */
        boolean allows(Term version) {
            int order = version.compare(this, Math.max(numbers.size(), version.numbers.size()));
            if (!version.prerelease.isEmpty() && (prerelease.isEmpty() || order != 0)) {
                return operator.equals("!=");
            }
            if (order == 0) {
                order = version.prerelease.isEmpty() && !prerelease.isEmpty()
                        ? 1
                        : version.prerelease.compareTo(prerelease);
            }
            return switch (operator) {
                case "!=" -> order != 0;
                case ">" -> order > 0;
                case ">=" -> order >= 0;
                case "<" -> order < 0;
                case "<=" -> order <= 0;
                case "~>" -> order >= 0 && version.compare(this, numbers.size() - 1) == 0;
                default -> order == 0;
            };
        }
    }

    private VersionConstraint(List<Term> terms) {
        this.terms = terms;
    }

    public static VersionConstraint parse(String text, SourceRange range) {
        return new VersionConstraint(Stream.of(text.split(",", -1))
                .map(part -> term(part)
                        .orElseThrow(() -> DiagnosticException.error(
                                "Invalid version constraint",
                                "Write it as in \">= 1.5\" or \"~> 3.2, != 3.2.1\".",
                                range)))
                .toList());
    }

    public boolean allows(String version) {
        return term(version)
                .filter(given -> terms.stream().allMatch(term -> term.allows(given)))
                .isPresent();
    }

    private static Optional<Term> term(String text) {
        return Optional.of(TERM.matcher(text))
                .filter(Matcher::matches)
                .map(form -> new Term(
                        form.group(1),
                        Stream.of(form.group(2).split("\\.", -1))
                                .map(Long::valueOf)
                                .toList(),
                        requireNonNullElse(form.group(3), "")));
    }
}
