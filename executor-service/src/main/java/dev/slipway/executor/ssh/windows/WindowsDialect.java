package dev.slipway.executor.ssh.windows;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.slipway.executor.ssh.journal.Dialect;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;

/** A host with Windows PowerShell. Nothing is installed on it. */
public final class WindowsDialect implements Dialect {
    private static final List<String> FILES = List.of(
            "files.ps1",
            "platform.ps1",
            "relay.ps1",
            "wrapper.ps1",
            "session.ps1",
            "upload.ps1",
            "supervisor.ps1",
            "service.ps1",
            "ready.ps1");

    static final String CODE = "$NativeSource = @'\n" + load("Native.cs") + "\n'@\n"
            + FILES.stream().map(WindowsDialect::load).collect(Collectors.joining("\n"));

    private static final String COMMAND = "powershell.exe -NoProfile -NonInteractive -InputFormat None -EncodedCommand "
            + Base64.getEncoder().encodeToString(load("bootstrap.ps1").getBytes(UTF_16LE));

    /** It has no character that means anything to cmd or to PowerShell, so either may be the login shell. */
    @Override
    public String command() {
        return COMMAND;
    }

    @Override
    public byte[] opening(String token) {
        return (Words.encode(CODE) + "\n" + token + "\n").getBytes(UTF_8);
    }

    private static String load(String name) {
        try (InputStream in = requireNonNull(WindowsDialect.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty() && !line.startsWith("#") && !line.startsWith("//"))
                    .collect(Collectors.joining("\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
