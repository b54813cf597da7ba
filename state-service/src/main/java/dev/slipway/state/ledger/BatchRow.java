package dev.slipway.state.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.messages.BatchReady;
import dev.slipway.contracts.planning.BatchOutcome;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.OpenIntent;
import dev.slipway.contracts.planning.StateEffect;
import dev.slipway.contracts.work.BatchInput;
import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.state.database.Vault;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A batch and its lease. It is open until it has an outcome, and has never been claimed while its fence is 0. */
@Entity
@Table(name = "batches")
public class BatchRow {
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(2);
    private static final int MOST_DOUBLINGS = 3;

    /** {@code tolerated} are the steps whose failure does not stop the batch. */
    record Terms(StateEffect effect, Set<String> tolerated) {}

    @Id
    String id;

    String run;
    String pool;
    String route;
    String address;
    boolean localWork;
    byte[] terms;
    String hosts;
    long fence;

    @Nullable
    String executor;

    /** Until the first claim, when the batch was recorded. */
    Instant leaseUntil;

    Instant announceAt;
    int announcements;
    long storedReports;

    @Nullable
    Long outcomeNumber;

    byte @Nullable [] outcome;

    byte @Nullable [] intent;

    protected BatchRow() {}

    BatchRow(String run, NewBatch batch, Instant now, Vault vault) {
        Set<String> tolerated = batch.input().steps().stream()
                .filter(BatchInput.Step::continueOnFailure)
                .map(BatchInput.Step::id)
                .collect(Collectors.toSet());
        this.id = batch.id();
        this.run = run;
        this.pool = batch.pool();
        this.route = batch.route();
        this.address = batch.address();
        this.localWork = batch.local();
        this.terms = vault.seal(new Terms(batch.effect(), tolerated), "terms/" + id);
        this.hosts = "[]";
        this.leaseUntil = now;
        this.announceAt = now.plus(FIRST_PAUSE);
    }

    public String id() {
        return id;
    }

    public String pool() {
        return pool;
    }

    public String address() {
        return address;
    }

    public int announcements() {
        return announcements;
    }

    public BatchOutcome outcome(Vault vault) {
        return new BatchOutcome(id, vault.open(requireNonNull(outcome), "outcome/" + id, StepResult.class));
    }

    /** Only for a batch that has ended with its intent open. */
    public OpenIntent openIntent(Vault vault) {
        return new OpenIntent(
                id, address, ((StateEffect.Create) terms(vault).effect()).origin(), requireNonNull(intent(vault)));
    }

    /** Each repeat takes another route, so that one full or stuck executor does not keep the batch from the others. */
    public BatchReady announceAgain(Instant now) {
        announcements++;
        announceAt = now.plus(FIRST_PAUSE.multipliedBy(1L << Math.min(announcements - 1, MOST_DOUBLINGS)));
        return BatchReady.of(id, pool, route + "." + fence + "." + announcements, run);
    }

    boolean open() {
        return outcomeNumber == null;
    }

    boolean claimed() {
        return fence > 0;
    }

    Terms terms(Vault vault) {
        return vault.open(terms, "terms/" + id, Terms.class);
    }

    List<HostIdentity> hosts() {
        return Json.read(hosts.getBytes(UTF_8), new TypeReference<ArrayList<HostIdentity>>() {});
    }

    void remember(HostIdentity host) {
        List<HostIdentity> known = hosts();
        known.removeIf(other -> other.endpoint().equals(host.endpoint()));
        known.add(host);
        hosts = Json.text(known);
    }

    @Nullable
    ResourceObject intent(Vault vault) {
        return intent == null ? null : vault.open(intent, "intent/" + id, ResourceObject.class);
    }

    void intend(ResourceObject object, Vault vault) {
        intent = vault.seal(object, "intent/" + id);
    }

    void lease(Instant until) {
        leaseUntil = until;
        announceAt = until;
        announcements = 0;
    }

    void close(long number, StepResult result, Vault vault) {
        outcomeNumber = number;
        outcome = vault.seal(result, "outcome/" + id);
    }

    byte[] claimKey(Vault vault) {
        return vault.derive("claim/" + id + "/" + fence);
    }
}
