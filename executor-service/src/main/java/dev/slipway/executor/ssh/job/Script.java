package dev.slipway.executor.ssh.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.bundle.BundleEntry;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.ssh.journal.Payload;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A script as the host is to get it.
 *
 * @param option what follows the interpreter on the {@code #!} line, which Linux passes as one argument
 * @param mayRunItself as in {@code exec sudo "$0"}. Only then is it made executable, which costs the host a process
 */
record Script(String name, Payload payload, String interpreter, String option, boolean mayRunItself) {
    private static final int LONGEST_FIRST_LINE = 1024;
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
    private static final Pattern SHEBANG = Pattern.compile("#![ \\t]*([^\\s\\x00]+)[ \\t]*([^\\n\\x00]*)");
    private static final Pattern OWN_PATH = Pattern.compile("\\$\\{?0|BASH_SOURCE|__file__|argv");

    static Script inline(String text) {
        return of(
                "The inline script",
                Payload.of(forUnix(text.getBytes(UTF_8))),
                OWN_PATH.matcher(text).find());
    }

    static Script file(Sources sources, String path) throws FailureException {
        BundleEntry file = sources.find(path);
        if (file.kind() != BundleEntry.Kind.FILE) {
            throw new FailureException("source_missing", path + " is a directory, and not a script.");
        }
        Payload payload = sources.payload(file);
        // Only the first line decides, since an installer may carry an archive after its commands.
        String first = firstLine(payload, StandardCharsets.ISO_8859_1);
        boolean fromWindows = first.endsWith("\r") || first.startsWith(BYTE_ORDER_MARK);
        return of("The script " + path, fromWindows ? Payload.of(forUnix(whole(payload))) : payload, true);
    }

    Script with(Payload other) {
        return new Script(name, other, interpreter, option, mayRunItself);
    }

    private static Script of(String name, Payload payload, boolean mayRunItself) {
        Matcher shebang = SHEBANG.matcher(firstLine(payload, UTF_8));
        return shebang.lookingAt()
                ? new Script(name, payload, shebang.group(1), shebang.group(2).strip(), mayRunItself)
                : new Script(name, payload, "/bin/sh", "", mayRunItself);
    }

    private static byte[] forUnix(byte[] bytes) {
        String text = new String(bytes, StandardCharsets.ISO_8859_1).replace("\r\n", "\n");
        int start = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
        return text.substring(start).getBytes(StandardCharsets.ISO_8859_1);
    }

    static byte[] whole(Payload payload) {
        try (InputStream content = payload.content().get()) {
            return content.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String firstLine(Payload payload, Charset charset) {
        try (InputStream content = payload.content().get()) {
            String start = new String(content.readNBytes(LONGEST_FIRST_LINE), charset);
            int end = start.indexOf('\n');
            return end < 0 ? start : start.substring(0, end);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
