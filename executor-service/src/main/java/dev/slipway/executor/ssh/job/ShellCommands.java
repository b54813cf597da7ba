package dev.slipway.executor.ssh.job;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the lines of a shell script on which a command begins that is part of no other. */
final class ShellCommands {
    private static final int DEEPEST = 100;
    private static final String BREAKS = " \t\n;&|()<>";
    private static final Set<String> BEFORE_A_COMMAND = Set.of("then", "else", "elif", "do", "!", "time");

    /** What has been opened, and not yet closed. A {@code case} is at its head, at a pattern, or in a branch. */
    private enum Open {
        IF,
        LOOP,
        BRACE,
        PARENTHESIS,
        TEST,
        CASE_HEAD,
        PATTERN,
        BRANCH
    }

    private record Heredoc(String end, boolean indented) {}

    private static final class UnclearException extends Exception {
        private static final long serialVersionUID = 1;
    }

    private final String text;
    private final List<Integer> starts = new ArrayList<>();
    private final List<Heredoc> heredocs = new ArrayList<>();
    private int at;
    private int depth;

    private ShellCommands(String text) {
        this.text = text;
    }

    /** The offsets of those commands. Empty if the script's constructs do not pair up as this class reads them. */
    static Optional<List<Integer>> starts(String text) {
        ShellCommands scanner = new ShellCommands(text);
        try {
            scanner.new Level(true).scan();
            return Optional.of(scanner.starts);
        } catch (UnclearException e) {
            return Optional.empty();
        }
    }

    /** The whole script, or what is inside one {@code $(...)}. */
    private final class Level {
        private final boolean top;
        private final Deque<Open> open = new ArrayDeque<>();
        private boolean newLine = true;
        private boolean commandNext = true;
        private boolean functionNameNext;

        /** After {@code &&}, {@code |} or a function's name, a line end does not end the command. */
        private boolean unfinished;

        Level(boolean top) {
            this.top = top;
        }

        void scan() throws UnclearException {
            while (at < text.length()) {
                char next = text.charAt(at);
                if (next == ' ' || next == '\t') {
                    at++;
                } else if (next == '#') {
                    at = lineEnd();
                } else if (take("\n")) {
                    skipHeredocs();
                    newLine = true;
                    commandNext = true;
                } else if (!top && next == ')' && open.isEmpty()) {
                    at++;
                    return;
                } else if (!take("\\\n")) {
                    if (top && newLine && !unfinished && open.isEmpty()) {
                        starts.add(at);
                    }
                    newLine = false;
                    unfinished = false;
                    token();
                }
            }
            require(top && open.isEmpty() && !unfinished);
        }

        private void token() throws UnclearException {
            if (BREAKS.indexOf(text.charAt(at)) < 0) {
                keyword(word());
            } else if (open.peek() == Open.TEST) {
                at++;
            } else if (open.peek() == Open.PATTERN) {
                if (text.charAt(at++) == ')') {
                    replace(Open.PATTERN, Open.BRANCH);
                    commandNext = true;
                }
            } else {
                operator();
            }
        }

        private void operator() throws UnclearException {
            if (take("<(") || take(">(")) {
                nested();
            } else if (take("<<<") || take(">&") || take("<&") || take(">|") || take("&>")) {
                commandNext = false;
            } else if (take("<<")) {
                heredoc();
            } else if (take("<") || take(">")) {
                commandNext = false;
            } else if (take(";;&") || take(";;") || take(";&")) {
                replace(Open.BRANCH, Open.PATTERN);
            } else if (take("&&") || take("||") || take("|&") || take("|")) {
                commandNext = true;
                unfinished = true;
            } else if (take("((")) {
                arithmetic();
            } else if (take("(")) {
                parenthesis();
            } else if (take(")")) {
                close(Open.PARENTHESIS);
            } else {
                at++;
                commandNext = true;
            }
        }

        private void parenthesis() {
            skipBlanks();
            commandNext = true;
            if (take(")")) {
                unfinished = true;
            } else {
                open.push(Open.PARENTHESIS);
            }
        }

        private void keyword(String word) throws UnclearException {
            Open inside = open.peek();
            boolean first = commandNext;
            commandNext = false;
            if (functionNameNext) {
                functionNameNext = false;
                commandNext = true;
                unfinished = true;
            } else if (inside == Open.TEST) {
                if (word.equals("]]")) {
                    close(Open.TEST);
                }
            } else if (inside == Open.CASE_HEAD) {
                if (word.equals("in")) {
                    replace(Open.CASE_HEAD, Open.PATTERN);
                }
            } else if (inside == Open.PATTERN) {
                if (word.equals("esac")) {
                    close(Open.PATTERN);
                }
            } else if (first) {
                commandWord(word);
            }
        }

        private void commandWord(String word) throws UnclearException {
            switch (word) {
                case "if" -> begin(Open.IF, true);
                case "while", "until" -> begin(Open.LOOP, true);
                case "for", "select" -> begin(Open.LOOP, false);
                case "{" -> begin(Open.BRACE, true);
                case "[[" -> begin(Open.TEST, false);
                case "case" -> begin(Open.CASE_HEAD, false);
                case "fi" -> close(Open.IF);
                case "done" -> close(Open.LOOP);
                case "}" -> close(Open.BRACE);
                case "esac" -> close(Open.BRANCH);
                case "function" -> functionNameNext = true;
                default -> commandNext = BEFORE_A_COMMAND.contains(word);
            }
        }

        private void begin(Open construct, boolean beforeCommand) {
            open.push(construct);
            commandNext = beforeCommand;
        }

        private void close(Open construct) throws UnclearException {
            require(open.poll() == construct);
            commandNext = true;
        }

        private void replace(Open construct, Open next) throws UnclearException {
            close(construct);
            open.push(next);
        }
    }

    private String word() throws UnclearException {
        int start = at;
        while (at < text.length() && BREAKS.indexOf(text.charAt(at)) < 0) {
            part(false);
        }
        // An array's elements, or an extended pattern.
        if (at > start && "=@?*+".indexOf(text.charAt(at - 1)) >= 0 && take("(")) {
            nested();
        }
        return text.substring(start, at);
    }

    /** Passes one character, or the quotation or substitution that it begins. */
    private void part(boolean quoted) throws UnclearException {
        require(at < text.length() && ++depth < DEEPEST);
        if (take("\\")) {
            at = Math.min(at + 1, text.length());
        } else if (take("$((")) {
            arithmetic();
        } else if (take("$(")) {
            nested();
        } else if (take("${")) {
            partsUntil("}", quoted);
        } else if (take("`")) {
            escapedUntil("`");
        } else if (take("\"")) {
            partsUntil("\"", true);
        } else if (!quoted && take("$'")) {
            escapedUntil("'");
        } else if (!quoted && take("'")) {
            at = text.indexOf('\'', at) + 1;
            require(at > 0);
        } else {
            at++;
        }
        depth--;
    }

    private void partsUntil(String end, boolean quoted) throws UnclearException {
        while (!take(end)) {
            part(quoted);
        }
    }

    private void escapedUntil(String end) throws UnclearException {
        while (!take(end)) {
            require(at < text.length());
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
    }

    private void nested() throws UnclearException {
        require(++depth < DEEPEST);
        new Level(false).scan();
        depth--;
    }

    private void arithmetic() throws UnclearException {
        for (int open = 2; open > 0; ) {
            if (take("(")) {
                open++;
            } else if (take(")")) {
                open--;
            } else {
                part(false);
            }
        }
    }

    private void heredoc() throws UnclearException {
        boolean indented = take("-");
        skipBlanks();
        heredocs.add(new Heredoc(word().replaceAll("[\"'\\\\]", ""), indented));
    }

    private void skipHeredocs() {
        for (Heredoc heredoc : heredocs) {
            boolean ended = false;
            while (!ended && at < text.length()) {
                String line = text.substring(at, lineEnd());
                at += line.length() + 1;
                ended = heredoc.end().equals(heredoc.indented() ? line.replaceFirst("^\t+", "") : line);
            }
        }
        heredocs.clear();
    }

    private void skipBlanks() {
        while (text.startsWith(" ", at) || text.startsWith("\t", at)) {
            at++;
        }
    }

    private int lineEnd() {
        int end = text.indexOf('\n', at);
        return end < 0 ? text.length() : end;
    }

    private boolean take(String expected) {
        boolean found = text.startsWith(expected, at);
        at += found ? expected.length() : 0;
        return found;
    }

    private static void require(boolean condition) throws UnclearException {
        if (!condition) {
            throw new UnclearException();
        }
    }
}
