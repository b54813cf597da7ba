package dev.slipway.executor.claims;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.ManageService;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.PluginWork;
import dev.slipway.contracts.work.ReadData;
import dev.slipway.contracts.work.Reboot;
import dev.slipway.contracts.work.Report;
import dev.slipway.contracts.work.RunLocal;
import dev.slipway.contracts.work.RunScripts;
import dev.slipway.contracts.work.RunTerraform;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.contracts.work.Upload;
import dev.slipway.contracts.work.Work;
import dev.slipway.operations.LogIds;
import dev.slipway.operations.Tracing;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Makes a span and log lines of each step of one batch, from its masked reports. It belongs to the batch's thread. */
final class StepWatch implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(LogIds.ACTIVITY);

    private final Claim claim;
    private final LogIds ids;
    private @Nullable Span span;

    StepWatch(Claim claim) {
        this.claim = claim;
        this.ids = LogIds.ofRun(claim.run(), claim.trace());
    }

    void started(Report.Started report, Work work) {
        ids.step(report.step());
        LOG.infof("Step %s of run %s: started %s", report.step(), claim.run(), name(work));
        if (Tracing.ON) {
            Span started = Tracing.within(name(work), claim.run(), claim.trace())
                    .setSpanKind(SpanKind.CLIENT)
                    .setAttribute("slipway.stack", claim.stack())
                    .setAttribute("slipway.step.id", report.step())
                    .setAttribute("slipway.claim", claim.fence())
                    .startSpan();
            Optional.ofNullable(report.host()).ifPresent(host -> started.setAttribute("server.address", host));
            span = started;
        }
    }

    void ended(Report.Ended report) {
        StepResult result = report.result();
        ids.step(report.step());
        LOG.infof(
                "Step %s of run %s: %s",
                report.step(), claim.run(), result.status().wireName());
        ids.step(null);
        if (span != null) {
            Integer exitStatus = result.exitStatus();
            if (exitStatus != null) {
                span.setAttribute("process.exit.code", exitStatus.longValue());
            }
            ApiError error = result.error();
            if (error != null) {
                span.setStatus(StatusCode.ERROR, error.code());
            }
            endSpan(result.status().wireName());
        }
    }

    @Override
    public void close() {
        endSpan("released");
        ids.close();
    }

    private void endSpan(String status) {
        if (span != null) {
            span.setAttribute("slipway.step.status", status).end();
            span = null;
        }
    }

    private static String name(Work work) {
        return switch (work) {
            case RunScripts scripts -> "ssh remote-exec";
            case Upload upload -> "ssh file";
            case Reboot reboot -> "ssh reboot";
            case ManageService service -> "ssh service";
            case RunLocal command -> "local-exec";
            case RunTerraform program -> "terraform";
            case PlanResources plan -> "provider plan";
            case ApplyResource apply -> "provider apply";
            case ReadData read -> "provider read";
            case PluginWork question -> "provider plugin";
        };
    }
}
