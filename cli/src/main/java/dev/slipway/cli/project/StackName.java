package dev.slipway.cli.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The stack that a command means: that of {@code -stack}, {@code SLIPWAY_STACK} or {@code .slipway/stack}. */
public final class StackName {
    private static final Pattern VALID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,127}");
    private static final int LONGEST_PREFIX = 40;
    private static final int SUFFIX_BYTES = 4;
    private static final int LONGEST_FILE = 1024;

    private final Shell shell;
    private final @Nullable String flag;
    private final Path directory;
    private final Path file;

    public StackName(Shell shell, @Nullable String flag, Path directory) {
        this.shell = shell;
        this.flag = flag;
        this.directory = directory;
        this.file = directory.resolve(".slipway/stack");
    }

    public Optional<String> find() {
        if (flag != null) {
            return Optional.of(valid(flag, "-stack"));
        }
        return shell.variable("SLIPWAY_STACK")
                .map(name -> valid(name, "SLIPWAY_STACK"))
                .or(this::read);
    }

    public String require() {
        return find().orElseThrow(
                        () -> new CommandException(
                                "No stack is named. Give -stack NAME, set SLIPWAY_STACK, or run this in a directory that has .slipway/stack."));
    }

    /** Names the directory's stack for good. The suffix keeps two directories of one name apart. */
    public String create() {
        byte[] suffix = new byte[SUFFIX_BYTES];
        new SecureRandom().nextBytes(suffix);
        String name = prefix() + "-" + HexFormat.of().formatHex(suffix);
        try {
            Files.createDirectories(directory.resolve(".slipway"));
            Files.writeString(file, name + "\n", CREATE_NEW);
        } catch (FileAlreadyExistsException raced) {
            return read().orElseThrow(() -> unwritable(raced));
        } catch (IOException e) {
            throw unwritable(e);
        }
        shell.err().println("This directory's stack is " + name + ". Keep .slipway/stack, which holds the name.");
        return name;
    }

    private String prefix() {
        String name = Objects.toString(directory.getFileName(), "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
        return name.isEmpty() ? "stack" : name.substring(0, Math.min(name.length(), LONGEST_PREFIX));
    }

    private Optional<String> read() {
        if (!Files.isDirectory(directory.resolve(".slipway"))) {
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Optional.of(valid(decode(in.readNBytes(LONGEST_FILE)).strip(), file.toString()));
        } catch (NoSuchFileException none) {
            return Optional.empty();
        } catch (IOException e) {
            throw new CommandException("Cannot read " + file + ": " + Words.reason(e) + ".", e);
        }
    }

    /** Windows editors add a byte order mark, and PowerShell's {@code >} writes UTF-16. */
    private static String decode(byte[] bytes) {
        boolean wide = bytes.length > 1 && (bytes[0] & 0xFE) == 0xFE;
        return new String(bytes, wide ? StandardCharsets.UTF_16 : UTF_8).replace("\uFEFF", "");
    }

    private static String valid(String name, String origin) {
        if (!VALID.matcher(name).matches()) {
            throw new CommandException("\"" + Printable.fit(Printable.line(name), 80) + "\", from " + origin
                    + ", cannot be a stack's name. Use up to 128 letters, digits, dots, hyphens and underscores, starting"
                    + " with a letter or a digit.");
        }
        return name;
    }

    private CommandException unwritable(IOException cause) {
        return new CommandException(
                "Cannot write " + file + ": " + Words.reason(cause) + ". Name the stack with -stack instead.", cause);
    }
}
