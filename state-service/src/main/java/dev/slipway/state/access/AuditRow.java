package dev.slipway.state.access;

import dev.slipway.contracts.access.AuditEntry;
import dev.slipway.contracts.state.AuditCalls;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An entry of the audit log. Only its outcome is ever added to it. */
@Entity
@Table(name = "audit")
public class AuditRow {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    Instant time;
    String actor;
    String actorId;
    String address;
    String action;
    String request;

    @Nullable
    String stack;

    @Nullable
    String run;

    @Nullable
    String subject;

    @Nullable
    Integer status;

    protected AuditRow() {}

    AuditRow(AuditCalls.NewEntry entry, Instant now) {
        this.time = now;
        this.actor = entry.actor().name();
        this.actorId = entry.actor().id();
        this.address = entry.address();
        this.action = entry.action();
        this.request = entry.request();
        this.stack = entry.topic().stack();
        this.run = entry.topic().run();
        this.subject = entry.topic().subject();
    }

    long id() {
        return id;
    }

    void conclude(AuditCalls.Outcome outcome) {
        if (status == null) {
            stack = outcome.topic().stack();
            run = outcome.topic().run();
            subject = outcome.topic().subject();
            status = outcome.status();
        }
    }

    AuditEntry view() {
        return new AuditEntry(id, time, actor, actorId, address, action, request, stack, run, subject, status);
    }
}
