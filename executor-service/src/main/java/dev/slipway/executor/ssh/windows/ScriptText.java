package dev.slipway.executor.ssh.windows;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Optional;

/** Gives a script the line ends and the encoding that its interpreter reads rightly. */
final class ScriptText {
    private static final String BYTE_ORDER_MARK = "\ufeff";
    private static final String SIGNATURE = "# SIG # Begin signature block";

    private ScriptText() {}

    /** UTF-8, as the console's code page is. cmd would take a byte order mark for part of the first command. */
    static byte[] batch(String text) {
        return withLineEnds(text).getBytes(UTF_8);
    }

    /** For commands from a configuration, which cmd would otherwise print after expanding their variables. */
    static byte[] quietBatch(String text) {
        return batch("@echo off\n" + text + (text.endsWith("\n") ? "" : "\n"));
    }

    /** Without a byte order mark, Windows PowerShell reads a file in the system's legacy code page. */
    static byte[] powerShell(String text) {
        return (BYTE_ORDER_MARK + withLineEnds(text)).getBytes(UTF_8);
    }

    /** Any change would void its signature. */
    static boolean isSigned(String text) {
        return text.contains(SIGNATURE);
    }

    /** Empty for a file that is neither UTF-8 nor marked as UTF-16. */
    static Optional<String> decode(byte[] bytes) {
        String start = HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, 2));
        Charset charset = start.equals("fffe") || start.equals("feff") ? UTF_16 : UTF_8;
        try {
            String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return Optional.of(text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text);
        } catch (CharacterCodingException e) {
            return Optional.empty();
        }
    }

    private static String withLineEnds(String text) {
        return text.replace("\r\n", "\n").replace("\n", "\r\n");
    }
}
