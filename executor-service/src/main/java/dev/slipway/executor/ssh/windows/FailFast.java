package dev.slipway.executor.ssh.windows;

import java.util.List;
import java.util.regex.Pattern;

/** Makes a batch file stop at the first line that fails. cmd has no such option, so each line gets a check. */
final class FailFast {
    /** Lines that run nothing. */
    private static final Pattern INERT = Pattern.compile("(?i)[\\s@]*(|:.*|rem(\\s.*)?)");

    /** What comes before a bracket that opens a block, and not before one that is only text. */
    private static final Pattern BEFORE_BLOCK =
            Pattern.compile("(?i)(.*[&|(])?[\\s@]*((if|for)\\s.*)?|.*\\)\\s*(else|do)(\\s.*)?");

    private FailFast() {}

    /** A line that goes on with {@code ^}, or opens a block, is checked once its whole command has ended. */
    static String of(String batch) {
        StringBuilder checked = new StringBuilder();
        List<String> lines = batch.lines().toList();
        int depth = 0;
        int first = 0;
        for (int number = 1; number <= lines.size(); number++) {
            String line = lines.get(number - 1);
            checked.append(line).append('\n');
            if (INERT.matcher(line).matches()) {
                continue;
            }
            first = first == 0 ? number : first;
            String bare = line.replaceAll("\\^.|\"[^\"]*(\"|$)", "_");
            depth = depthAfter(bare, depth);
            if (depth == 0 && !bare.endsWith("^")) {
                checked.append(check(first));
                first = 0;
            }
        }
        return checked.toString();
    }

    private static int depthAfter(String line, int before) {
        int depth = before;
        for (int at = 0; at < line.length(); at++) {
            if (line.charAt(at) == '('
                    && BEFORE_BLOCK.matcher(line).region(0, at).matches()) {
                depth++;
            } else if (line.charAt(at) == ')' && depth > 0) {
                depth--;
            }
        }
        return depth;
    }

    /** "if errorlevel 1" would miss the negative statuses of a crash. */
    private static String check(int line) {
        return "@if %errorlevel% neq 0 (\n"
                + "type nul >\"%SLIPWAY_JOURNAL_ENTRY%\\line." + line + "\"\n"
                + "exit %errorlevel%\n)\n";
    }
}
