package dev.slipway.cli.start;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.report.ProblemReport;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Style;
import dev.slipway.cli.shell.Words;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.tasks.Driver;
import dev.slipway.contracts.tasks.Firing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Logs the firings that have ended. */
final class FiringLog {
    private final Log log;
    private final Api api;
    private final boolean withOutput;

    FiringLog(Log log, Api api, Driver driver) {
        this.log = log;
        this.api = api;
        this.withOutput = driver.terraform() != null && driver.terraform().log();
    }

    static boolean lackedTerraform(Firing firing) {
        return firing.error() != null
                && "terraform_missing".equals(firing.error().code());
    }

    void ended(Firing firing) {
        if (withOutput) {
            firing.runs().forEach(this::output);
        }
        List<Log.Field> fields = new ArrayList<>(List.of(
                Log.task(firing.task()), Log.field("trigger", firing.reason().wireName())));
        firing.lastRun().ifPresent(run -> fields.add(Log.field("run_id", run)));
        if (firing.runs().size() > 1) {
            fields.add(Log.field("attempts", firing.runs().size()));
        }
        if (firing.endTime() != null) {
            fields.add(Log.field("duration", Words.duration(Duration.between(firing.startTime(), firing.endTime()))));
        }
        ApiError error = firing.error();
        if (error != null) {
            fields.add(Log.field("error", describe(error)));
            log.write(
                    Log.Level.ERROR,
                    firing.purpose() == Firing.Purpose.DESTROY ? "destroy failed" : "task failed",
                    fields);
            return;
        }
        String message = switch (firing.purpose()) {
            case APPLY -> "task completed";
            case PLAN -> "inspected task";
            case DESTROY -> "task destroyed";
            case OBSERVE -> "task observed";
        };
        log.write(Log.Level.INFO, message, fields);
    }

    /** The message, and the places in the module that it is about. */
    static String describe(ApiError error) {
        return error.message() + "\n"
                + ProblemReport.withoutSources(new Style(false)).problems(error.diagnostics());
    }

    private void output(String run) {
        try {
            api.logs(run, null, line -> {
                log.verbatim(Printable.line(line));
                return true;
            });
        } catch (CommandException e) {
            log.warn("the output of a run could not be read", Log.field("run_id", run), Log.error(e));
        }
    }
}
