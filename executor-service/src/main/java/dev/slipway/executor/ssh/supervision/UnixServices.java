package dev.slipway.executor.ssh.supervision;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.Connection;
import dev.slipway.contracts.work.ManageService;
import dev.slipway.contracts.work.RunScripts;
import dev.slipway.contracts.work.ServiceStatus;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.Durations;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.step.StepContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Does an operation on a service by running a script, and puts the script's answer into a result. */
public final class UnixServices {
    private static final Pattern STATUS = Pattern.compile(
            "slipway-status:(running|restarting|stopped|failed|absent):([a-z-]*):(\\d{0,10}):(\\d{0,9}):(boot)?\\R");

    /** Runs scripts on a host, through its journal. */
    public interface Scripts {
        StepResult run(RunScripts scripts, StepContext context) throws InterruptedException;
    }

    private UnixServices() {}

    public static StepResult run(ManageService work, StepContext context, Scripts host) throws InterruptedException {
        RunScripts scripts;
        try {
            RunScripts.Script script = new RunScripts.Script(ServiceScript.of(work), null, false);
            scripts = new RunScripts(withoutScriptPath(work.connection()), List.of(script), work.sudo(), false, false);
        } catch (FailureException e) {
            return StepResult.of(StepStatus.FAILED, e.code(), e.getMessage());
        }
        if (work.operation() != ManageService.Operation.STATUS) {
            return conclude(work, host.run(scripts, context), context);
        }
        HeldOutput answer = new HeldOutput(context);
        StepResult result = conclude(work, host.run(scripts, answer), context);
        return result.succeeded() ? status(work, answer.text()) : result;
    }

    private static StepResult conclude(ManageService work, StepResult result, StepContext context) {
        if (result.succeeded()) {
            return StepResult.of(StepStatus.SUCCEEDED);
        }
        ApiError error = result.error();
        if (error == null || !error.code().equals("script_failed")) {
            return result;
        }
        Verdict verdict = Verdict.of(result.exitStatus()).orElse(Verdict.HOST);
        ReadyCheck ready = ReadyCheck.of(work.service().ready());
        String message = subject(work)
                + verdict.text()
                        .replace("{timeout}", Durations.text(ready.timeout()))
                        .replace("{port}", ready.port())
                        .replace("{tools}", ready.tools());
        Optional<String> code = verdict.errorCode();
        if (code.isPresent()) {
            return StepResult.of(StepStatus.FAILED, code.get(), message);
        }
        context.notice(message);
        return StepResult.of(StepStatus.SUCCEEDED);
    }

    private static StepResult status(ManageService work, String answer) {
        Matcher line = STATUS.matcher(answer);
        if (!line.find()) {
            return StepResult.of(StepStatus.FAILED, "service_failed", subject(work) + "did not report its state.");
        }
        return StepResult.read(List.of(Json.text(new ServiceStatus(
                ServiceStatus.State.valueOf(line.group(1).toUpperCase(Locale.ROOT)),
                line.group(2),
                line.group(3).isEmpty() ? null : Long.valueOf(line.group(3)),
                line.group(4).isEmpty() ? 0 : Integer.parseInt(line.group(4)),
                line.group(5) != null))));
    }

    private static String subject(ManageService work) {
        return "The service \"" + work.service().name() + "\" ";
    }

    /** The script holds the service's environment, so it stays in the journal's private directory. */
    private static Connection withoutScriptPath(Connection given) {
        return new Connection(
                given.host(),
                given.port(),
                given.user(),
                given.password(),
                given.privateKey(),
                given.privateKeyPassphrase(),
                given.certificate(),
                given.hostKey(),
                given.agentSocket(),
                given.agentIdentity(),
                null,
                given.timeout(),
                given.reuse(),
                given.windows(),
                given.sudoPassword(),
                given.bastion(),
                given.proxy(),
                given.forwardAgent());
    }
}
