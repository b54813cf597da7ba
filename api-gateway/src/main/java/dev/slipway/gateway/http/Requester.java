package dev.slipway.gateway.http;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.access.Grant;
import dev.slipway.contracts.access.Identity;
import dev.slipway.contracts.messages.Topics;
import dev.slipway.contracts.state.AuditCalls;
import dev.slipway.contracts.tasks.Task;
import jakarta.enterprise.context.RequestScoped;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Who has sent the current request, and what it is about. */
@RequestScoped
public class Requester {
    private static final int LONGEST_SUBJECT = 500;

    private volatile @Nullable Pass pass;
    private volatile AuditCalls.Topic topic = AuditCalls.Topic.NONE;
    private volatile BooleanSupplier recheck = () -> true;

    /** {@code recheck} hangs up and gives false once the pass has ended. */
    public void admit(Pass given, AuditCalls.Topic named, BooleanSupplier recheck) {
        this.pass = given;
        this.topic = named;
        this.recheck = recheck;
    }

    public Pass pass() {
        return requireNonNull(pass, "The request has not been admitted");
    }

    public String name() {
        return pass().identity().name();
    }

    public Grant grant() {
        return pass().identity().grant();
    }

    /** Only the admin token itself stands for the user whose machine the local server is on. */
    public boolean isOwner() {
        return pass().identity().kind() == Identity.Kind.ADMIN_TOKEN && pass().session() == null;
    }

    public boolean reachesTask(String task) {
        return grant().reachesStack(Task.stack(task));
    }

    /** For a task that the path does not name. */
    public void requireTask(String task) {
        topic = new AuditCalls.Topic(Task.stack(task), null, null);
        describe(task);
        pass().requireStack(Task.stack(task));
        pass().requirePool(Topics.DEFAULT_POOL);
    }

    /** Tells the audit log what the request is about. */
    public void describe(String subject) {
        String line = subject.replaceAll("\\p{Cc}", "?");
        topic = new AuditCalls.Topic(
                topic.stack(),
                topic.run(),
                line.length() <= LONGEST_SUBJECT
                        ? line
                        : line.substring(0, line.offsetByCodePoints(LONGEST_SUBJECT, -3)) + "...");
    }

    public AuditCalls.Topic topic() {
        return topic;
    }

    /** Breaks a long answer off once its reader's token has been revoked or has expired. */
    public StreamingOutput whileAdmitted(StreamingOutput body) {
        BooleanSupplier check = recheck;
        return out -> body.write(new FilterOutputStream(out) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                if (!check.getAsBoolean()) {
                    throw new IOException("The reader is no longer admitted");
                }
                out.write(bytes, offset, length);
            }
        });
    }
}
