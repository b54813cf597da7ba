package dev.slipway.cli.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a terminal of endless size shows. It refuses every control character that the CLI has no reason to write. */
public final class Screen {
    private static final Pattern TOKEN = Pattern.compile("\\e\\[([?\\d;]*)([A-Za-z])|(?s:.)");

    private final List<StringBuilder> rows = new ArrayList<>(List.of(new StringBuilder()));
    private int row;
    private int column;

    private Screen() {}

    /** The rows down to the last that is not empty. */
    public static List<String> of(String written) {
        Screen screen = new Screen();
        Matcher token = TOKEN.matcher(written);
        while (token.find()) {
            if (token.group(2) == null) {
                screen.put(token.group());
            } else {
                screen.obey(token.group(1), token.group(2));
            }
        }
        return String.join("\n", screen.rows)
                .stripTrailing()
                .lines()
                .map(String::stripTrailing)
                .toList();
    }

    private void put(String character) {
        switch (character) {
            case "\r" -> column = 0;
            case "\n" -> {
                column = 0;
                if (++row == rows.size()) {
                    rows.add(new StringBuilder());
                }
            }
            default -> {
                if (Character.isISOControl(character.charAt(0))) {
                    throw new AssertionError(
                            "The control character " + (int) character.charAt(0) + " reached the terminal.");
                }
                rows.get(row).replace(column, column + character.length(), character);
                column += character.length();
            }
        }
    }

    private void obey(String parameter, String command) {
        if (command.equals("A")) {
            row -= Integer.parseInt(parameter);
        } else if (command.equals("K") && parameter.equals("2")) {
            rows.get(row).setLength(0);
        } else if (command.equals("J") && parameter.isEmpty()) {
            rows.get(row).setLength(column);
            rows.subList(row + 1, rows.size()).clear();
        } else if (!command.equals("m") && !parameter.equals("?7")) {
            throw new AssertionError("The sequence " + parameter + command + " reached the terminal.");
        }
    }
}
