package dev.slipway.hcl.syntax;

/** Finds where a broken attribute or block ends, by matching brackets in a way that forgives mistakes. */
final class Recovery {
    private final Cursor cursor;
    private final String text;
    private final StringBuilder awaited = new StringBuilder();

    private Recovery(Cursor cursor) {
        this.cursor = cursor;
        this.text = cursor.text;
    }

    /** The offset of the newline after the item, or of the brace that closes the block around it. */
    static int endOfItem(Cursor cursor, int itemStart, boolean inBlock) {
        return new Recovery(cursor).scan(itemStart, inBlock);
    }

    private int scan(int itemStart, boolean inBlock) {
        int errorAt = cursor.position;
        int position = itemStart;
        while (position < text.length()) {
            char character = text.charAt(position);
            if (character == '\n'
                    && position >= errorAt
                    && (awaited.isEmpty() || (inList() && startsAttribute(position + 1)))) {
                return position;
            }
            if (character == '}' || character == ']' || character == ')') {
                int opener = awaited.lastIndexOf(String.valueOf(character));
                if (opener < 0 && character == '}' && inBlock && position >= errorAt) {
                    return position;
                }
                awaited.setLength(opener < 0 ? awaited.length() : opener);
            } else if ("{[(".indexOf(character) >= 0 && awaited.length() < Parser.DEFAULT_MAX_DEPTH) {
                awaited.append("}])".charAt("{[(".indexOf(character)));
            }
            position = next(position);
        }
        return text.length();
    }

    /** Inside square or round brackets only, {@code name =} cannot occur: a closing bracket was forgotten. */
    private boolean inList() {
        return awaited.indexOf("}") < 0;
    }

    private boolean startsAttribute(int lineStart) {
        int nameStart = skipSpaces(lineStart);
        int nameEnd = Identifiers.end(text, nameStart);
        return nameEnd > nameStart && text.startsWith("= ", skipSpaces(nameEnd));
    }

    private int skipSpaces(int start) {
        int position = start;
        while (cursor.charAt(position) == ' ' || cursor.charAt(position) == '\t') {
            position++;
        }
        return position;
    }

    /** Steps over one character, or a whole comment, string or heredoc. */
    private int next(int position) {
        if (text.charAt(position) == '#' || text.startsWith("//", position)) {
            return cursor.lineEnd(position);
        }
        if (text.startsWith("/*", position)) {
            int closing = text.indexOf("*/", position + 2);
            return closing < 0 ? text.length() : closing + 2;
        }
        if (text.startsWith("<<", position)) {
            return afterHeredoc(position);
        }
        return text.charAt(position) == '"' ? afterString(position) : position + 1;
    }

    private int afterString(int opening) {
        int position = opening + 1;
        while (position < text.length() && text.charAt(position) != '\n') {
            if (text.charAt(position) == '"') {
                return position + 1;
            }
            position += text.charAt(position) == '\\' ? 2 : 1;
        }
        return position;
    }

    private int afterHeredoc(int opening) {
        int markerStart = opening + (text.startsWith("<<-", opening) ? 3 : 2);
        String marker = text.substring(markerStart, Identifiers.end(text, markerStart));
        if (marker.isEmpty()) {
            return markerStart;
        }
        int lineEnd = cursor.lineEnd(markerStart);
        while (lineEnd < text.length()) {
            int lineStart = lineEnd + 1;
            lineEnd = cursor.lineEnd(lineStart);
            if (text.substring(lineStart, lineEnd).strip().equals(marker)) {
                break;
            }
        }
        return lineEnd;
    }
}
