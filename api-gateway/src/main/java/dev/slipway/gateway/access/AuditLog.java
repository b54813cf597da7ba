package dev.slipway.gateway.access;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.access.Identity;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.state.AuditCalls;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Requester;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Writes an entry before a request is carried out, so that no change goes unrecorded, and adds the outcome afterwards. */
@Singleton
public final class AuditLog {
    private static final Logger LOG = Logger.getLogger(AuditLog.class);

    private final AuditCalls state;

    AuditLog(StateAccess state) {
        this.state = state.audit();
    }

    /** For an open route, which learns by itself who is calling. */
    public <T> T around(
            Identity actor,
            String action,
            HttpServerRequest request,
            AuditCalls.Topic topic,
            Supplier<T> work,
            ToIntFunction<T> status) {
        long entry = begin(actor, action, request, topic);
        T result = work.get();
        conclude(entry, topic, status.applyAsInt(result));
        return result;
    }

    long begin(Identity actor, String action, HttpServerRequest request, AuditCalls.Topic topic) {
        return state.add(new AuditCalls.NewEntry(actor, Visit.address(request), action, Visit.line(request), topic));
    }

    void conclude(long entry, Requester requester, int status, @Nullable Object answer) {
        AuditCalls.Topic topic = requester.topic();
        if (answer instanceof RunView run) {
            String subject = run.resumes() == null
                    ? run.action().wireName()
                    : run.action().wireName() + ", resuming " + run.resumes();
            topic = new AuditCalls.Topic(run.stack(), run.id(), requireNonNullElse(topic.subject(), subject));
        }
        conclude(entry, topic, status);
    }

    /** The request has had its effect, so a failure here must not become its answer. */
    private void conclude(long entry, AuditCalls.Topic topic, int status) {
        try {
            state.conclude(entry, new AuditCalls.Outcome(topic, status));
        } catch (RefusedException refusal) {
            LOG.warnf("Audit entry %d lacks its outcome, %d for %s: %s", entry, status, topic, refusal.getMessage());
        }
    }
}
