package dev.slipway.executor.plugin.supply;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A release's number, as in {@code 3.2.1} or {@code 4.0.0-beta1}. Its text is safe in a path and in a URL. */
public record Version(long major, long minor, long patch, String prerelease, String text) {
    static final Comparator<Version> ORDER = Comparator.comparingLong(Version::major)
            .thenComparingLong(Version::minor)
            .thenComparingLong(Version::patch)
            .thenComparing(version -> version.prerelease().isEmpty())
            .thenComparing(Version::prerelease);

    private static final Pattern FORM = Pattern.compile(
            "(\\d{1,18}+)\\.(\\d{1,18}+)\\.(\\d{1,18}+)(-[A-Za-z0-9.-]{1,64}+)?(?:\\+[A-Za-z0-9.-]{1,64}+)?");

    static Optional<Version> parse(String text) {
        return Optional.of(FORM.matcher(text))
                .filter(Matcher::matches)
                .map(parts -> new Version(
                        Long.parseLong(parts.group(1)),
                        Long.parseLong(parts.group(2)),
                        Long.parseLong(parts.group(3)),
                        requireNonNullElse(parts.group(4), ""),
                        text));
    }

    @Override
    public String toString() {
        return text;
    }
}
