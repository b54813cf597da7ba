package dev.slipway.executor.ssh.job;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.work.RunScripts;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.output.Masker;
import dev.slipway.executor.ssh.journal.Entry;
import dev.slipway.executor.ssh.journal.ShellText;
import dev.slipway.executor.ssh.journal.Staging;
import dev.slipway.executor.step.StepContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The {@code remote-exec} provisioner. */
public final class ScriptJob implements Job {
    private static final String NO_TERMINAL = "no terminal";

    private final List<Script> scripts = new ArrayList<>();

    /** By a script's number, for those that {@code fail_fast} applies to. */
    private final Map<Integer, FailFast> stopping = new HashMap<>();

    private final RunScripts work;
    private final List<String> secrets;
    private final String scriptPath;
    private final String step;
    private final Sources sources;

    public ScriptJob(RunScripts work, StepContext context) throws FailureException, InterruptedException {
        this.sources = Sources.of(work.local(), context);
        this.work = work;
        this.secrets = context.secrets();
        this.step = context.stepId();
        this.scriptPath = Objects.requireNonNullElse(work.connection().scriptPath(), "");
        if (scriptPath.endsWith("/") || scriptPath.chars().anyMatch(Character::isISOControl)) {
            throw new FailureException("bad_script_path", "script_path must name a file, with no control characters.");
        }
        for (RunScripts.Script given : work.scripts()) {
            String path = given.path();
            Script script = path == null ? Script.inline(requireNonNull(given.text())) : Script.file(sources, path);
            if (work.failFast() && FailFast.suits(script)) {
                FailFast marked = FailFast.of(script, path == null);
                stopping.put(scripts.size() + 1, marked);
                script = marked.script();
            } else if (work.failFast()) {
                context.notice(script.name() + " is not a sh script, so its own interpreter decides where it stops,"
                        + " and not fail_fast.");
            }
            scripts.add(script);
        }
    }

    @Override
    public Staging.Outcome start(Staging staging, int umask)
            throws IOException, StoppedException, InterruptedException {
        staging.request("sw_stage_scripts");
        List<String> launch = new ArrayList<>(List.of("sw_launch", options()));
        if (work.pty()) {
            staging.request("sw_do sw_find_terminal");
        }
        for (int number = 1; number <= scripts.size(); number++) {
            Script script = scripts.get(number - 1);
            staging.file("." + number, script.payload());
            if (script.mayRunItself()) {
                staging.request("sw_do chmod 700 \"$sw_stage\"." + number);
            }
            FailFast marked = stopping.get(number);
            String flag = marked == null ? "" : marked.flag();
            // After "#!/bin/sh -" a flag would be taken for the script.
            String option = !flag.isEmpty() && script.option().matches("--?") ? "" : script.option();
            launch.addAll(List.of(
                    ShellText.quote(script.interpreter()),
                    ShellText.quote(option),
                    place(number),
                    ShellText.quote(flag)));
        }
        String password = offeredPassword();
        String before = password.isEmpty() ? "" : "sw_password=" + ShellText.quote(password) + "; ";
        return sources.launchIfSound(staging, before + String.join(" ", launch));
    }

    private String options() {
        return "with" + (work.pty() ? "-pty" : "") + (stopping.isEmpty() ? "" : "-lines")
                + (offeredPassword().isEmpty() ? "" : "-password");
    }

    /** What the script's own sudo gets when it asks. Root's never does. */
    private String offeredPassword() {
        return work.sudo() ? "" : Objects.requireNonNullElse(work.connection().sudoPassword(), "");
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
        if (cause.equals(NO_TERMINAL)) {
            return StepResult.of(
                    StepStatus.FAILED,
                    "no_terminal",
                    "pty = true needs script (from util-linux or BusyBox) or python3 on the host, and neither could"
                            + " make a terminal there. Install one of them. Nothing was run.");
        }
        return StepResult.of(
                StepStatus.FAILED, "upload_failed", "The script could not be stored on the host: " + cause);
    }

    @Override
    public StepResult exited(Entry.Exit exit) {
        if (exit.status() == 0) {
            return StepResult.of(StepStatus.SUCCEEDED).withExitStatus(0);
        }
        int number = Math.clamp(exit.script(), 1, scripts.size());
        FailFast marked = stopping.get(number);
        String how = marked == null || exit.line() == 0
                ? " ended with exit status " + exit.status() + "."
                : " stopped at line " + exit.line() + ", `" + marked.show(exit.line(), new Masker(secrets))
                        + "`, which ended with exit status " + exit.status() + ".";
        return StepResult.of(
                        StepStatus.FAILED,
                        "script_failed",
                        scripts.get(number - 1).name() + how)
                .withExitStatus(exit.status());
    }

    @Override
    public String noun() {
        return "script";
    }
}
