package dev.slipway.executor.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Replaces secrets in a text, and leaves the rest readable. Safe for many threads. */
public final class Masker {
    public static final String MASK = "(sensitive value)";

    /** Shorter lines of a secret, such as a lone brace, would hide unrelated output. */
    private static final int SHORTEST_LINE = 8;

    private final List<String> patterns;

    /** A secret is also found without the space around it, and a long line of one is found by itself. */
    public Masker(List<String> secrets) {
        this(patterns(secrets));
    }

    private Masker(Set<String> patterns) {
        this.patterns = List.copyOf(patterns);
    }

    private static Set<String> patterns(List<String> secrets) {
        Set<String> patterns = new LinkedHashSet<>();
        for (String secret : secrets) {
            String whole = secret.strip();
            String unix = whole.replace("\r\n", "\n");
            patterns.addAll(List.of(whole, unix, unix.replace("\n", "\r\n")));
            whole.lines()
                    .map(String::strip)
                    .filter(line -> line.length() >= SHORTEST_LINE)
                    .forEach(patterns::add);
        }
        patterns.remove("");
        return patterns;
    }

    public String mask(String text) {
        return mask(text, find(text), text.length());
    }

    /** The same secrets, for a text that has one character for each byte of UTF-8. */
    Masker forBytes() {
        Set<String> encoded = new LinkedHashSet<>();
        patterns.forEach(pattern -> encoded.add(new String(pattern.getBytes(UTF_8), ISO_8859_1)));
        return new Masker(encoded);
    }

    int longest() {
        return patterns.stream().mapToInt(String::length).max().orElse(0);
    }

    /** Every match, overlapping ones too, in the order of their starts. */
    List<Match> find(String text) {
        List<Match> matches = new ArrayList<>();
        for (String pattern : patterns) {
            for (int at = text.indexOf(pattern); at >= 0; at = text.indexOf(pattern, at + 1)) {
                matches.add(new Match(at, at + pattern.length()));
            }
        }
        matches.sort(Comparator.comparingInt(Match::start));
        return matches;
    }

    /** Where a secret may begin that the text ends too early to show, or else the text's length. */
    int undecidedFrom(String text) {
        int earliest = text.length();
        for (String pattern : patterns) {
            int at = text.indexOf(pattern.charAt(0), Math.max(0, text.length() - pattern.length() + 1));
            while (at >= 0 && at < earliest) {
                if (text.regionMatches(at, pattern, 0, text.length() - at)) {
                    earliest = at;
                }
                at = text.indexOf(pattern.charAt(0), at + 1);
            }
        }
        return earliest;
    }

    /** The text up to {@code end}, with one mask for each run of overlapping matches. */
    static String mask(String text, List<Match> matches, int end) {
        StringBuilder masked = new StringBuilder(end);
        int done = 0;
        for (Match match : matches) {
            if (match.start() >= end) {
                break;
            }
            if (match.start() >= done) {
                masked.append(text, done, match.start()).append(MASK);
            }
            done = Math.max(done, match.end());
        }
        return masked.append(text, Math.min(done, end), end).toString();
    }

    record Match(int start, int end) {}
}
