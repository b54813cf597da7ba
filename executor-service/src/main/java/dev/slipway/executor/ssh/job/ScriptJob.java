package dev.slipway.executor.ssh.job;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.work.RunScripts;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.ssh.journal.Entry;
import dev.slipway.executor.ssh.journal.ShellText;
import dev.slipway.executor.ssh.journal.Staging;
import dev.slipway.executor.step.StepContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;

/** The {@code remote-exec} provisioner. */
public final class ScriptJob implements Job {
    private final List<Script> scripts = new ArrayList<>();
    private final String scriptPath;
    private final String step;
    private final Sources sources;

    public ScriptJob(RunScripts work, StepContext context) throws FailureException, InterruptedException {
        this.sources = Sources.of(work.local(), context);
        this.step = context.stepId();
        this.scriptPath = Objects.requireNonNullElse(work.connection().scriptPath(), "");
        if (scriptPath.endsWith("/") || scriptPath.chars().anyMatch(Character::isISOControl)) {
            throw new FailureException("bad_script_path", "script_path must name a file, with no control characters.");
        }
        for (RunScripts.Script script : work.scripts()) {
            String path = script.path();
            scripts.add(path == null ? Script.inline(requireNonNull(script.text())) : Script.file(sources, path));
        }
    }

    @Override
    public Staging.Outcome start(Staging staging, int umask)
            throws IOException, StoppedException, InterruptedException {
        staging.request("sw_stage_scripts");
        List<String> launch = new ArrayList<>(List.of("sw_launch"));
        for (int number = 1; number <= scripts.size(); number++) {
            Script script = scripts.get(number - 1);
            staging.file("." + number, script.payload());
            if (script.mayRunItself()) {
                staging.request("sw_do chmod 700 \"$sw_stage\"." + number);
            }
            launch.addAll(
                    List.of(ShellText.quote(script.interpreter()), ShellText.quote(script.option()), place(number)));
        }
        return sources.launchIfSound(staging, String.join(" ", launch));
    }

    private String place(int number) {
        if (scriptPath.isEmpty()) {
            return "''";
        }
        int random = HexFormat.fromHexDigits(Digests.id(step, Integer.toString(number)), 0, 8) >>> 1;
        return ShellText.path(scriptPath.replace("%RAND%", Integer.toString(random)));
    }

    @Override
    public StepResult refused(String cause) {
        return StepResult.of(
                StepStatus.FAILED, "upload_failed", "The script could not be stored on the host: " + cause);
    }

    @Override
    public StepResult exited(Entry.Exit exit) {
        if (exit.status() == 0) {
            return StepResult.of(StepStatus.SUCCEEDED).withExitStatus(0);
        }
        String name =
                scripts.get(Math.clamp(exit.script(), 1, scripts.size()) - 1).name();
        return StepResult.of(
                        StepStatus.FAILED, "script_failed", name + " ended with exit status " + exit.status() + ".")
                .withExitStatus(exit.status());
    }

    @Override
    public String noun() {
        return "script";
    }
}
