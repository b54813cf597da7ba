package dev.slipway.executor.ssh.windows;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.bundle.BundleEntry;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.work.RunScripts;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.ssh.job.Job;
import dev.slipway.executor.ssh.job.Sources;
import dev.slipway.executor.ssh.journal.Entry;
import dev.slipway.executor.ssh.journal.Staging;
import dev.slipway.executor.step.StepContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** The {@code remote-exec} provisioner on Windows. */
final class WindowsScripts implements Job {
    private static final List<String> EXTENSIONS = List.of(".cmd", ".bat", ".ps1");

    @SuppressWarnings("ArrayRecordComponent") // It is never compared, and never leaves this class.
    private record Script(String name, String extension, byte[] content) {}

    private final List<Script> scripts = new ArrayList<>();
    private final Sources sources;
    private final String step;
    private final String scriptPath;
    private final boolean failFast;

    WindowsScripts(RunScripts work, StepContext context) throws FailureException, InterruptedException {
        this.sources = Sources.of(work.local(), context);
        this.step = context.stepId();
        this.failFast = work.failFast();
        String given = Objects.requireNonNullElse(work.connection().scriptPath(), "");
        this.scriptPath = given.isEmpty() ? "" : WindowsPaths.of(given, "script_path", "bad_script_path");
        if (scriptPath.endsWith("/") || scriptPath.endsWith(".")) {
            throw new FailureException("bad_script_path", "script_path must name a file.");
        }
        String usual = extension(scriptPath).orElse(".cmd");
        for (RunScripts.Script script : work.scripts()) {
            String path = script.path();
            scripts.add(
                    path == null
                            ? inline(requireNonNull(script.text()), usual)
                            : file(path, extension(path).orElse(usual)));
            if (failFast && scripts.getLast().extension().equals(".ps1")) {
                context.notice(scripts.getLast().name()
                        + " is not a batch file, so PowerShell decides where it stops, and not fail_fast.");
            }
        }
    }

    private static Optional<String> extension(String path) {
        return EXTENSIONS.stream()
                .filter(path.toLowerCase(Locale.ROOT)::endsWith)
                .findFirst();
    }

    private Script inline(String text, String extension) {
        return new Script(
                "The inline script",
                extension,
                extension.equals(".ps1") ? ScriptText.powerShell(text) : ScriptText.quietBatch(checked(text)));
    }

    private Script file(String path, String extension) throws FailureException {
        BundleEntry file = sources.find(path);
        if (file.kind() != BundleEntry.Kind.FILE) {
            throw new FailureException("source_missing", path + " is a directory, and not a script.");
        }
        String name = "The script " + path;
        byte[] bytes;
        try (InputStream content = sources.payload(file).content().get()) {
            bytes = content.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String text = ScriptText.decode(bytes)
                .orElseThrow(() -> new FailureException(
                        "bad_script", name + " is neither UTF-8 nor UTF-16 with a byte order mark. Save it as UTF-8."));
        if (!extension.equals(".ps1")) {
            return new Script(name, extension, ScriptText.batch(checked(text)));
        }
        return new Script(name, extension, ScriptText.isSigned(text) ? bytes : ScriptText.powerShell(text));
    }

    private String checked(String batch) {
        return failFast ? FailFast.of(batch) : batch;
    }

    @Override
    public Staging.Outcome start(Staging staging, int umask)
            throws IOException, StoppedException, InterruptedException {
        StringBuilder fields = new StringBuilder();
        for (int number = 1; number <= scripts.size(); number++) {
            Script script = scripts.get(number - 1);
            String name = "script" + number + script.extension();
            Words.put(staging, name, script.content());
            fields.append(Words.field("script", name));
            if (!scriptPath.isEmpty()) {
                fields.append(Words.field("place", place(number, script.extension())));
            }
        }
        Words.putOrder(staging, step, "scripts", fields.toString());
        return sources.launchIfSound(staging, "sw_launch");
    }

    /** Windows chooses the interpreter by the extension. */
    private String place(int number, String extension) {
        int random = HexFormat.fromHexDigits(Digests.id(step, Integer.toString(number)), 0, 8) >>> 1;
        String path = scriptPath.replace("%RAND%", Integer.toString(random));
        return extension(path).equals(Optional.of(extension)) ? path : path + extension;
    }

    @Override
    public StepResult refused(String cause) {
        return StepResult.of(
                StepStatus.FAILED, "upload_failed", "The script could not be started on the host: " + cause);
    }

    @Override
    public StepResult exited(Entry.Exit exit) {
        if (exit.status() == 0) {
            return StepResult.of(StepStatus.SUCCEEDED).withExitStatus(0);
        }
        String name =
                scripts.get(Math.clamp(exit.script(), 1, scripts.size()) - 1).name();
        String how = exit.line() == 0 ? " ended" : " stopped at line " + exit.line() + ", which ended";
        return StepResult.of(
                        StepStatus.FAILED, "script_failed", name + how + " with exit status " + exit.status() + ".")
                .withExitStatus(exit.status());
    }

    @Override
    public String noun() {
        return "script";
    }
}
