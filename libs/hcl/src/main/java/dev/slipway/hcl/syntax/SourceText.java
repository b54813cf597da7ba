package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;

/** Turns the bytes of a file, as editors and shells save them, into text. */
public final class SourceText {
    private SourceText() {}

    /**
     * Reads UTF-8, or UTF-16 that starts with a byte order mark, and drops the mark.
     *
     * @throws DiagnosticException at the first byte that is not valid
     */
    public static String decode(String fileName, byte[] bytes) {
        boolean utf16 = bytes.length >= 2
                && ((bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE)
                        || (bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF));
        Charset charset = utf16 ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8;
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        CoderResult result = charset.newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true);
        String text = withoutByteOrderMark(decoded.flip().toString());
        if (text.length() >= 2 && (text.charAt(0) == 0 || text.charAt(1) == 0)) {
            throw DiagnosticException.error(
                    "Invalid character encoding",
                    "The file looks like UTF-16 with no byte order mark, or is not text. Save it as UTF-8.",
                    SourceRange.startOf(fileName));
        }
        if (result.isError()) {
            throw DiagnosticException.error(
                    "Invalid character encoding",
                    "The file is not valid " + charset.name() + " here. Save it as UTF-8.",
                    new LineIndex(fileName, text).range(text.length(), text.length()));
        }

        return text;
    }

    public static String withoutByteOrderMark(String text) {
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }
}
