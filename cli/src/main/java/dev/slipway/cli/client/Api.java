package dev.slipway.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.access.SignInLink;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.RunRequest;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.ServiceOperation;
import dev.slipway.contracts.api.ServiceRequest;
import dev.slipway.contracts.api.ServiceView;
import dev.slipway.contracts.api.StackView;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.api.StepView;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The routes that the CLI uses. A refusal is an {@link ApiException}; a server that is briefly away is waited for. */
public final class Api {
    private static final int LARGEST_PAGE = 1000;
    private static final Duration SUBMIT_TIMEOUT = Duration.ofMinutes(10);
    private static final long POLL_PAUSE_MILLIS = 200;

    private final Transport transport;

    public Api(Transport transport) {
        this.transport = transport;
    }

    public static Api of(Shell shell) {
        return new Api(Transport.of(shell));
    }

    /** Whether this is the local server, which alone is told the caller's environment. */
    public boolean local() {
        return transport.local();
    }

    /** Starts the local server now, if it is needed, rather than at the first request. */
    public void locate() {
        transport.access();
    }

    /** Where the server was last found. */
    public URI address() {
        return URI.create(transport.access().address());
    }

    /** Starts a run. Without a bundle, the server uses the one that the stack last applied. */
    public RunView submit(String stack, RunRequest request, @Nullable Content bundle) {
        return start(stackPath(stack) + "/runs", request, bundle);
    }

    /** Starts a run that carries on from a failed one. Without a bundle, the server uses that run's. */
    public RunView resume(String id, RunRequest request, @Nullable Content bundle) {
        return start(runPath(id) + "/resume", request, bundle);
    }

    /** Starts a run about a stack's services. */
    public RunView services(String stack, ServiceOperation operation, ServiceRequest request) {
        return start(stackPath(stack) + "/services/" + operation.wireName(), request, null);
    }

    /** What such a run has found. */
    public List<ServiceView> foundServices(String id) {
        return pages(runPath(id) + "/services?", Integer.MAX_VALUE, new TypeReference<Page<ServiceView>>() {})
                .items();
    }

    private RunView start(String path, Record request, @Nullable Content bundle) {
        String key = UUID.randomUUID().toString();
        String boundary = "slipway-" + key;
        byte[] json = Json.bytes(request);
        Content content = bundle == null ? out -> out.write(json) : multipart(boundary, json, bundle);
        String type = bundle == null ? "application/json" : "multipart/form-data; boundary=" + boundary;
        Map<String, String> headers = Map.of("Content-Type", type, "Idempotency-Key", key);
        return call(new Request("POST", path, headers, content, SUBMIT_TIMEOUT), RunView.class);
    }

    public RunView run(String id) {
        return call(Request.get(runPath(id)), RunView.class);
    }

    /** The run, once it has ended. */
    public RunView awaitEnd(String id) {
        while (true) {
            RunView run = call(Request.get(runPath(id) + "?wait=60s"), RunView.class);
            if (run.status().ended()) {
                return run;
            }
            // The server answers at once while a run awaits approval.
            Transport.pause(POLL_PAUSE_MILLIS);
        }
    }

    /** The run, once it has ended or awaits approval. */
    public RunView awaitRest(String id) {
        RunView run = run(id);
        while (!run.status().ended() && run.status() != RunStatus.AWAITING_APPROVAL) {
            run = call(Request.get(runPath(id) + "?wait=60s"), RunView.class);
        }
        return run;
    }

    /** The JUnit XML of a run that has ended. */
    public byte[] junit(String id) {
        return transport.call(Request.get(runPath(id) + "/junit"), InputStream::readAllBytes);
    }

    /** Waits while a run has yet to be planned. */
    public void awaitPlan(String id) {
        RunView run = run(id);
        while (run.changes() == null && !run.status().ended()) {
            run = call(Request.get(runPath(id) + "?wait=2s"), RunView.class);
        }
    }

    /** The newest runs of a stack, or of all stacks. */
    public Page<RunView> runs(@Nullable String stack, int limit) {
        String path = (stack == null ? "/v1" : stackPath(stack)) + "/runs?";
        return pages(path, limit, new TypeReference<Page<RunView>>() {});
    }

    /** Up to {@code limit} of a run's steps that have a status. */
    public List<StepView> steps(String id, StepStatus status, int limit) {
        String path = runPath(id) + "/steps?status=" + status.wireName() + "&";
        return pages(path, limit, new TypeReference<Page<StepView>>() {}).items();
    }

    public void requireStep(String id, String step) {
        var unused = call(Request.get(runPath(id) + "/steps/" + Request.escape(step)), StepView.class);
    }

    public PlanView plan(String id) {
        return call(Request.get(runPath(id) + "/plan"), PlanView.class);
    }

    public EventStream events(String id) {
        return new EventStream(transport, runPath(id) + "/events");
    }

    /** Passes on the output that is stored so far, of one step or of all. */
    public void logs(String id, @Nullable String step, Predicate<String> lines) {
        String path = runPath(id) + "/logs" + (step == null ? "" : "?step=" + Request.escape(step));
        transport.call(Request.get(path), body -> LogLines.read(body, lines));
    }

    public RunView approve(String id) {
        return call(Request.post(runPath(id) + "/approve"), RunView.class);
    }

    public RunView cancel(String id) {
        return call(Request.post(runPath(id) + "/cancel"), RunView.class);
    }

    /** Asks for a run's end, and does not mind if it has come already. */
    public void cancelUnlessEnded(String id) {
        try {
            cancel(id);
        } catch (ApiException e) {
            if (!e.conflict()) {
                throw e;
            }
        }
    }

    /** Nothing, if the stack has never had a run. */
    public Optional<StackView> stack(String name) {
        try {
            return Optional.of(call(Request.get(stackPath(name)), StackView.class));
        } catch (ApiException e) {
            if (e.notFound()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    public Map<String, OutputView> outputs(String stack) {
        return call(Request.get(stackPath(stack) + "/outputs"), new TypeReference<TreeMap<String, OutputView>>() {});
    }

    public SignInLink signInLink() {
        return call(Request.post("/v1/session/links"), SignInLink.class);
    }

    <T> Page<T> pages(String path, int limit, TypeReference<Page<T>> type) {
        List<T> items = new ArrayList<>();
        String cursor = null;
        do {
            String query = "limit=" + Math.min(LARGEST_PAGE, limit - items.size())
                    + (cursor == null ? "" : "&cursor=" + Request.escape(cursor));
            Page<T> page = call(Request.get(path + query), type);
            items.addAll(page.items());
            cursor = page.next();
        } while (cursor != null && items.size() < limit);
        return new Page<>(items, cursor);
    }

    /** For a request whose answer says nothing more than that it was carried out. */
    void send(Request request) {
        transport.call(request, InputStream::readAllBytes);
    }

    <T> T call(Request request, Class<T> type) {
        return parse(request, body -> Json.read(body, type));
    }

    <T> T call(Request request, TypeReference<T> type) {
        return parse(request, body -> Json.read(body, type));
    }

    private <T> T parse(Request request, Function<byte[], T> parser) {
        byte[] body = transport.call(request, InputStream::readAllBytes);
        try {
            return parser.apply(body);
        } catch (UncheckedIOException e) {
            throw new CommandException(
                    "The answer from " + transport.access() + " is not what a Slipway server of this version gives.",
                    e);
        }
    }

    private static Content multipart(String boundary, byte[] request, Content bundle) {
        return out -> {
            out.write(partHeader(boundary, "name=\"request\"", "application/json"));
            out.write(request);
            out.write("\r\n".getBytes(UTF_8));
            out.write(partHeader(boundary, "name=\"bundle\"; filename=\"bundle.tar.gz\"", "application/gzip"));
            bundle.writeTo(out);
            out.write(("\r\n--" + boundary + "--\r\n").getBytes(UTF_8));
        };
    }

    private static byte[] partHeader(String boundary, String naming, String type) {
        return ("--" + boundary + "\r\nContent-Disposition: form-data; " + naming + "\r\nContent-Type: " + type
                        + "\r\n\r\n")
                .getBytes(UTF_8);
    }

    private static String runPath(String id) {
        if (id.isBlank() || id.startsWith(".")) {
            throw new CommandException("\"" + id + "\" is not a run's id. \"slipway runs\" lists the runs.");
        }
        return "/v1/runs/" + Request.escape(id.strip());
    }

    private static String stackPath(String name) {
        return "/v1/stacks/" + Request.escape(name);
    }
}
