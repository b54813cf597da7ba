package dev.slipway.hcl.syntax;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The liberties that one parse may take, and those that it has taken. */
final class Liberties {
    private final Cursor cursor;
    private final Set<Liberty> allowed;
    private final Map<Liberty, Liberty.Use> taken = new EnumMap<>(Liberty.class);

    Liberties(Cursor cursor, Set<Liberty> allowed) {
        this.cursor = cursor;
        this.allowed = allowed;
    }

    List<Liberty.Use> taken() {
        return List.copyOf(taken.values());
    }

    boolean allows(Liberty liberty) {
        return allowed.contains(liberty);
    }

    /** Whether the liberty is allowed, in which case its use at the cursor is noted. */
    boolean take(Liberty liberty) {
        return take(liberty, cursor.position, Math.min(cursor.position + 1, cursor.text.length()));
    }

    boolean take(Liberty liberty, int start, int end) {
        if (!allows(liberty)) {
            return false;
        }
        Liberty.Use earlier = taken.get(liberty);
        taken.put(
                liberty,
                earlier == null
                        ? new Liberty.Use(liberty, cursor.range(start, end), 1)
                        : new Liberty.Use(liberty, earlier.first(), earlier.places() + 1));
        return true;
    }

    /** Passes over line breaks if a brace, an equals sign or a quoted label follows them. */
    void breakInHeader() {
        breakBefore("{=\"", false);
    }

    /** Passes over line breaks if one of the values that needed no string around them follows. */
    void breakBeforeValue() {
        breakBefore("{[\"<-0123456789", true);
    }

    private void breakBefore(String starts, boolean orBool) {
        if (!allows(Liberty.LINE_BREAK) || cursor.peek() != '\n') {
            return;
        }
        int lineEnd = cursor.position;
        cursor.skipNewlines();
        if (starts.indexOf(cursor.peek()) >= 0
                || (orBool && List.of("true", "false").contains(cursor.peekIdentifier()))) {
            take(Liberty.LINE_BREAK);
        } else {
            cursor.position = lineEnd;
        }
    }

    /** Passes over line breaks, and over commas where none is needed. */
    void skipSeparators() {
        cursor.skipNewlines();
        while (cursor.peek() == ',' && take(Liberty.COMMA)) {
            cursor.advance(1);
            cursor.skipNewlines();
        }
    }

    /** Whether the next token could be the name of an argument or a block. */
    boolean atName() {
        return cursor.peek() == '"' || !cursor.peekIdentifier().isEmpty();
    }

    /** The name at the cursor as the older scanner read it, for which a dot was one more letter. */
    String peekDottedName() {
        int start = cursor.start();
        int end = Identifiers.end(cursor.text, start);
        while (end > start && end < cursor.text.length() && continuesName(cursor.text.charAt(end))) {
            end++;
        }
        return cursor.text.substring(start, end);
    }

    private static boolean continuesName(char character) {
        return Character.isLetterOrDigit(character) || "._-".indexOf(character) >= 0;
    }

    /** Whether the word at the cursor is the key of an older value. A reference may follow a dotted key today. */
    boolean isKey(String word) {
        int start = cursor.start();
        cursor.position = start + word.length();
        boolean key = cursor.at("{") || (!cursor.at("==") && cursor.at("=") && !atReference(cursor.position + 1));
        cursor.position = start;
        return key;
    }

    private boolean atReference(int offset) {
        cursor.position = offset;
        return !List.of("", "true", "false").contains(cursor.peekIdentifier());
    }
}
