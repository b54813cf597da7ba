package dev.slipway.hcl.function;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;

/**
 * A {@code fileset} pattern. The JDK's globs will not do, as their {@code **} cannot match no directory at all.
 *
 * @param directory the leading directories that hold no wildcard, with a final slash; or ""
 * @param rest matches paths relative to that directory
 */
record Glob(String directory, Pattern rest) {
    static Glob parse(String given) {
        String pattern = SlashPaths.clean("./" + given);
        int literal = 0;
        while (literal < pattern.length() && "*?[{\\".indexOf(pattern.charAt(literal)) < 0) {
            literal++;
        }
        int split = pattern.lastIndexOf('/', literal) + 1;
        String expression = translate(pattern.substring(split));
        RegexBounds.check(expression, 1);
        try {
            return new Glob(pattern.substring(0, split), Pattern.compile(expression, Pattern.DOTALL));
        } catch (PatternSyntaxException e) {
            throw new FunctionException(1, "the pattern has a malformed [...] or {...}");
        }
    }

    boolean matches(String path) {
        return rest.matches(path);
    }

    private static String translate(String glob) {
        StringBuilder expression = new StringBuilder();
        int openBraces = 0;
        boolean inClass = false;
        int position = 0;
        while (position < glob.length()) {
            boolean segmentStart = position == 0 || glob.charAt(position - 1) == '/';
            char character = glob.charAt(position++);
            if (character == '\\' && position < glob.length()) {
                expression.append(Pattern.quote(String.valueOf(glob.charAt(position++))));
            } else if (inClass) {
                inClass = character != ']';
                expression.append(character == '!' && glob.charAt(position - 2) == '[' ? '^' : character);
            } else if (character == '*'
                    && segmentStart
                    && (glob.startsWith("*/", position)
                            || (glob.startsWith("*", position) && position + 1 == glob.length()))) {
                expression.append(position + 1 == glob.length() ? ".*" : "(?:.*/)?");
                position += 2;
            } else {
                inClass = character == '[';
                expression.append(
                        switch (character) {
                            case '*' -> "[^/]*";
                            case '?' -> "[^/]";
                            case '[' -> "[";
                            case '{' -> "(?:";
                            case ',' -> openBraces > 0 ? "|" : ",";
                            case '}' -> ")";
                            default -> Pattern.quote(String.valueOf(character));
                        });
                openBraces += character == '{' ? 1 : character == '}' ? -1 : 0;
            }
        }
        return expression.toString();
    }
}
