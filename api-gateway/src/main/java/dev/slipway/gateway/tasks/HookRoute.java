package dev.slipway.gateway.tasks;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.access.Grant;
import dev.slipway.contracts.access.Identity;
import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.state.AuditCalls;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.contracts.state.TaskCalls;
import dev.slipway.contracts.tasks.Delivery;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.contracts.tasks.TaskSpec;
import dev.slipway.gateway.LimitSettings;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.access.AuditLog;
import dev.slipway.gateway.http.Anonymous;
import dev.slipway.gateway.http.Bodies;
import dev.slipway.gateway.http.SizeLimit;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Takes a task's webhooks. Knowing the task's secret stands in for a token. */
@Path("/v1/hooks/{task}")
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
@Anonymous(Anonymous.When.ALWAYS)
public class HookRoute {
    private static final Identity SENDER =
            new Identity("webhook", "webhook", Identity.Kind.ANONYMOUS, Grant.everywhere(Role.VIEWER), null);

    private final TaskCalls tasks;
    private final SizeLimit limit;
    private final AuditLog audit;

    HookRoute(StateAccess state, LimitSettings limits, AuditLog audit) {
        this.audit = audit;
        this.tasks = state.tasks();
        this.limit = SizeLimit.request(limits);
    }

    @POST
    @Consumes(MediaType.WILDCARD)
    @Operation(summary = "Trigger a task by a signed webhook")
    @APIResponse(responseCode = "202", description = "The delivery is new.")
    @APIResponse(responseCode = "200", description = "The delivery is a repeat or a ping.")
    @APIResponse(responseCode = "401", description = "The signature is wrong, or there is no such task.")
    public RestResponse<Delivery.Receipt> receive(
            @RestPath String task, HttpHeaders headers, @Context HttpServerRequest request, @Nullable InputStream body)
            throws IOException {
        String secret = secret(task).orElseThrow(HookRoute::refusal);
        byte[] content = Bodies.read(requireNonNullElse(body, InputStream.nullInputStream()), limit);
        Webhook webhook = new Webhook(headers::getHeaderString, () -> content);
        if (!webhook.provesToKnow(secret, Instant.now())) {
            throw refusal();
        }
        Delivery delivery = webhook.delivery();

        boolean accepted = !webhook.isPing()
                && audit.around(
                        SENDER,
                        "task.trigger",
                        request,
                        new AuditCalls.Topic(Task.stack(task), null, null),
                        () -> tasks.deliver(task, delivery),
                        isNew -> isNew ? 202 : 200);
        return RestResponse.status(
                accepted ? RestResponse.Status.ACCEPTED : RestResponse.Status.OK,
                new Delivery.Receipt(delivery.delivery(), accepted));
    }

    private Optional<String> secret(String task) {
        try {
            return Optional.ofNullable(tasks.task(task).spec().condition().webhook())
                    .map(TaskSpec.Webhook::secret);
        } catch (RefusedException e) {
            if (e.status() == 404) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** The same for a task that does not exist, so that a stranger learns no names. */
    private static RefusedException refusal() {
        return new RefusedException(
                401,
                "unauthorized",
                "No task of this name has a webhook with this secret. Send X-Hub-Signature-256, X-Gitlab-Token or webhook-signature.");
    }
}
