package dev.slipway.executor.ssh;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.executor.step.StepContext;
import dev.slipway.executor.workplace.Surroundings;
import dev.slipway.executor.workplace.Workplace;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** A step's context that keeps what the state service would store. */
public final class RecordedStep implements StepContext {
    private static final AtomicLong IDS = new AtomicLong();

    private final String id;
    private final Map<String, HostIdentity> hosts;
    private final Map<String, HostIdentity> earlier;
    private final StringBuilder output = new StringBuilder();
    private final List<String> notices = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> cancellation = new CompletableFuture<>();
    private final long firstOffset;
    private volatile long offset;
    private Instant started = Instant.now();
    private Duration timeout = Duration.ofMinutes(1);
    private List<String> secrets = List.of();
    private String pinnedKey;
    private Bundle bundle;
    private Workplace workplace;
    private Runnable onHost = () -> {};
    private Runnable onNotice = () -> {};

    public RecordedStep() {
        this(Digests.id("step", Long.toString(IDS.incrementAndGet())), Map.of(), 0);
    }

    private RecordedStep(String id, Map<String, HostIdentity> earlier, long offset) {
        this.id = id;
        this.earlier = Map.copyOf(earlier);
        this.hosts = new ConcurrentHashMap<>(earlier);
        this.firstOffset = offset;
        this.offset = offset;
    }

    /** The same step, as the next executor gets it. */
    public RecordedStep reclaimed() {
        RecordedStep next = new RecordedStep(id, hosts, offset);
        next.output.append(printed());
        next.started = started;
        next.timeout = timeout;
        next.secrets = secrets;
        next.bundle = bundle;
        next.pinnedKey =
                hosts.values().stream().map(HostIdentity::hostKey).findFirst().orElse(pinnedKey);
        return next;
    }

    /** Another step of the same batch and claim. */
    public RecordedStep sibling() {
        return new RecordedStep(new RecordedStep().id, earlier, 0);
    }

    public RecordedStep withTimeout(Duration limit) {
        timeout = limit;
        return this;
    }

    public RecordedStep begunAgo(Duration time) {
        started = Instant.now().minus(time);
        return this;
    }

    public RecordedStep withSecrets(String... texts) {
        secrets = List.of(texts);
        return this;
    }

    public RecordedStep withPinnedKey(String key) {
        pinnedKey = key;
        return this;
    }

    public RecordedStep withBundle(Bundle files) {
        bundle = files;
        return this;
    }

    public RecordedStep in(Path directory) {
        workplace = Workplace.at(directory, Map.of());
        return this;
    }

    /** The action runs once the host is known, and before anything is sent to it. */
    public RecordedStep onHost(Runnable action) {
        onHost = action;
        return this;
    }

    public RecordedStep onNotice(Runnable action) {
        onNotice = action;
        return this;
    }

    public synchronized String printed() {
        return output.toString();
    }

    public List<String> notices() {
        return List.copyOf(notices);
    }

    public List<HostIdentity> rememberedHosts() {
        return List.copyOf(hosts.values());
    }

    public void cancel() {
        cancellation.complete(null);
    }

    @Override
    public String stepId() {
        return id;
    }

    @Override
    public Duration timeout() {
        return timeout;
    }

    @Override
    public Instant deadline() {
        return started.plus(timeout);
    }

    @Override
    public CompletableFuture<Void> cancellation() {
        return cancellation;
    }

    @Override
    public boolean startedBefore() {
        return !earlier.isEmpty();
    }

    @Override
    public CompletableFuture<Void> whenStored() {
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public Workplace workplace() {
        return requireNonNull(workplace);
    }

    @Override
    public Optional<HostIdentity> earlierHost(String endpoint) {
        return Optional.ofNullable(earlier.get(endpoint));
    }

    @Override
    public Optional<String> pinnedKey(String endpoint) {
        return Optional.ofNullable(pinnedKey);
    }

    @Override
    public void rememberHost(HostIdentity host) {
        hosts.put(host.endpoint(), host);
        onHost.run();
    }

    @Override
    public long outputOffset() {
        return firstOffset;
    }

    @Override
    public List<String> secrets() {
        return secrets;
    }

    @Override
    public synchronized void output(String text, long nextOffset) {
        assertThat(nextOffset).isGreaterThan(offset);
        output.append(text);
        offset = nextOffset;
    }

    @Override
    public void notice(String text) {
        notices.add(text);
        onNotice.run();
    }

    @Override
    public Bundle bundle() {
        return requireNonNull(bundle);
    }

    @Override
    public String run() {
        return "run";
    }

    @Override
    public Surroundings surroundings() {
        throw new UnsupportedOperationException("A step on a host needs no cloud");
    }

    @Override
    public Optional<ResourceObject> earlierIntent() {
        return Optional.empty();
    }

    @Override
    public void intend(ResourceObject intent) {
        throw new UnsupportedOperationException("A step on a host creates nothing");
    }
}
