package dev.slipway.executor.ssh.windows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.work.ManageService;
import dev.slipway.contracts.work.Service;
import dev.slipway.contracts.work.ServiceStatus;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.Durations;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.ssh.job.Job;
import dev.slipway.executor.ssh.journal.Entry;
import dev.slipway.executor.ssh.journal.Staging;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One operation on a service on Windows. The exit statuses are those of {@code service.ps1}. */
final class WindowsService implements Job {
    private static final int NOT_READY = 2;
    private static final int ABSENT = 3;

    private final ManageService work;
    private final Service service;
    private final String step;
    private final String definition;
    private @Nullable ServiceStatus status;

    WindowsService(ManageService work, String step) throws FailureException {
        this.work = work;
        this.service = work.service();
        this.step = step;
        // A service whose definition is refused must still be removable.
        this.definition = work.operation() == ManageService.Operation.INSTALL ? definition(service) : "";
    }

    private static String definition(Service service) throws FailureException {
        String directory = Objects.requireNonNullElse(service.workingDirectory(), "~");
        StringBuilder fields = new StringBuilder()
                .append(Words.field("directory", WindowsPaths.of(directory, "working_dir", "bad_service")))
                .append(Words.field("restart", service.restart().name().toLowerCase(Locale.ROOT)));
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Map.Entry<String, String> variable : new TreeMap<>(service.environment()).entrySet()) {
            if (!names.add(variable.getKey())) {
                throw new FailureException(
                        "bad_service",
                        "The environment sets " + variable.getKey() + " twice, as Windows ignores the case of a name.");
            }
            if (variable.getValue().indexOf('\0') >= 0) {
                throw new FailureException("bad_service", "The value of " + variable.getKey() + " holds a NUL.");
            }
            fields.append(Words.field("variable", variable.getKey() + "=" + variable.getValue()));
        }
        return fields.toString();
    }

    @Override
    public Staging.Outcome start(Staging staging, int umask)
            throws IOException, StoppedException, InterruptedException {
        if (work.operation() == ManageService.Operation.STATUS) {
            Optional<List<String>> facts =
                    staging.ask("sw_status " + Words.quoted(service.name()) + " " + Words.quoted(work.owner()));
            if (facts.isPresent()) {
                status = status(facts.get());
            }
            return staging.launch("sw_pass");
        }
        if (work.operation() == ManageService.Operation.INSTALL) {
            Words.put(staging, "definition", definition.getBytes(UTF_8));
            Words.put(staging, "command.cmd", ScriptText.quietBatch(service.command()));
        }
        String fields = Words.field("operation", work.operation().name().toLowerCase(Locale.ROOT))
                + Words.field("name", service.name())
                + Words.field("owner", work.owner())
                + Words.field("lines", Integer.toString(work.lines()))
                + Words.field("digest", Digests.id(definition, service.command()))
                + stageReadiness(staging);
        Words.putOrder(staging, step, "service", fields);
        return staging.launch("sw_launch");
    }

    private String stageReadiness(Staging staging) throws IOException, StoppedException, InterruptedException {
        Service.Readiness ready = service.ready();
        if (ready == null) {
            return "";
        }
        String seconds = Words.field("seconds", Double.toString(ready.timeout().toMillis() / 1000.0));
        if (ready.port() != null) {
            return seconds
                    + Words.field("check", "port")
                    + Words.field("target", ready.port().toString());
        }
        if (ready.http() != null) {
            return seconds + Words.field("check", "http") + Words.field("target", ready.http());
        }
        Words.put(staging, "ready.cmd", ScriptText.quietBatch(requireNonNull(ready.command())));
        return seconds + Words.field("check", "command");
    }

    private static ServiceStatus status(List<String> facts) throws IOException {
        if (facts.equals(List.of("absent"))) {
            return new ServiceStatus(ServiceStatus.State.ABSENT, "", null, 0, false);
        }
        try {
            long pid = Long.parseLong(facts.get(2));
            return new ServiceStatus(
                    ServiceStatus.State.valueOf(facts.getFirst().toUpperCase(Locale.ROOT)),
                    facts.get(1),
                    pid == 0 ? null : pid,
                    Integer.parseInt(facts.get(3)),
                    Boolean.parseBoolean(facts.get(4)));
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new IOException("the host gave the unexpected status " + facts, e);
        }
    }

    @Override
    public StepResult refused(String cause) {
        return failed("service_failed", "could not be managed: " + cause);
    }

    @Override
    public StepResult exited(Entry.Exit exit) {
        Service.Readiness ready = service.ready();
        if (exit.status() == ABSENT) {
            return failed("service_absent", "is not installed on the host.");
        }
        if (exit.status() == NOT_READY && ready != null) {
            return failed(
                    "service_not_ready",
                    "was not ready within " + Durations.text(ready.timeout())
                            + ". The step's output ends with its log.");
        }
        if (exit.status() != 0) {
            boolean starting = work.operation() == ManageService.Operation.INSTALL
                    || work.operation() == ManageService.Operation.RESTART;
            return failed(
                    "service_failed",
                    (starting ? "did not stay up" : "could not be managed") + ". The step's output has the cause.");
        }
        if (work.operation() != ManageService.Operation.STATUS) {
            return StepResult.of(StepStatus.SUCCEEDED);
        }
        return status == null
                ? refused("its status was lost with the executor that asked for it. Ask again.")
                : StepResult.read(List.of(new String(Json.bytes(status), UTF_8)));
    }

    private StepResult failed(String code, String predicate) {
        return StepResult.of(StepStatus.FAILED, code, "The service " + service.name() + " " + predicate);
    }

    @Override
    public String noun() {
        return "service operation";
    }
}
