package dev.slipway.configuration.tasks;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.tasks.BufferPeriod;
import dev.slipway.contracts.tasks.TaskSpec;
import dev.slipway.contracts.tasks.TaskSpec.CatalogServices;
import dev.slipway.contracts.tasks.TaskSpec.Condition;
import dev.slipway.contracts.tasks.TaskSpec.ConsulKv;
import dev.slipway.contracts.tasks.TaskSpec.ModuleInput;
import dev.slipway.contracts.tasks.TaskSpec.Services;
import dev.slipway.contracts.tasks.TaskSpec.Webhook;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Fills in what a valid task leaves out. */
public final class TaskDefaults {
    private static final BufferPeriod UNBUFFERED = new BufferPeriod(false, "0s", "0s");
    private static final String MIN = "5s";
    private static final String MAX = "20s";
    private static final Duration LONGEST = Duration.ofNanos(Long.MAX_VALUE);

    private TaskDefaults() {}

    /** The buffer period of a whole configuration. Unlike a task's, its {@code max} does not follow its {@code min}. */
    public static BufferPeriod shared(BufferPeriod given) {
        return inherit(
                new BufferPeriod(given.enabled(), given.min(), requireNonNullElse(given.max(), MAX)), UNBUFFERED);
    }

    static TaskSpec complete(TaskSpec task, BufferPeriod shared) {
        Condition condition = task.condition();
        ModuleInput input = requireNonNullElse(task.moduleInput(), new ModuleInput(null, null));
        Webhook webhook = condition.webhook();
        return new TaskSpec(
                task.name(),
                text(task.description()),
                task.wantsEnabled(),
                task.module(),
                text(task.version()),
                requireNonNullElse(task.providers(), List.of()),
                map(task.variables()),
                condition.schedule() != null ? UNBUFFERED : inherit(task.bufferPeriod(), shared),
                new Condition(
                        services(condition.services(), true),
                        catalog(condition.catalogServices()),
                        keys(condition.consulKv(), true),
                        condition.schedule(),
                        webhook == null ? null : new Webhook(webhook.secret(), on(webhook.useAsModuleInput()))),
                new ModuleInput(services(input.services(), false), keys(input.consulKv(), false)),
                task.batchSize(),
                task.maxFailures());
    }

    private static BufferPeriod inherit(@Nullable BufferPeriod own, BufferPeriod shared) {
        if (own == null || (own.enabled() == null && own.min() == null && own.max() == null)) {
            return shared;
        }
        if (!on(own.enabled())) {
            return UNBUFFERED;
        }
        String inherited = on(shared.enabled()) ? requireNonNullElse(shared.min(), MIN) : MIN;
        Duration min = GoDuration.parse(requireNonNullElse(own.min(), inherited));
        Duration max = own.max() == null
                ? Collections.min(List.of(min.multipliedBy(4), LONGEST))
                : GoDuration.parse(own.max());
        return new BufferPeriod(true, GoDuration.format(min), GoDuration.format(Collections.max(List.of(min, max))));
    }

    private static @Nullable Services services(@Nullable Services given, boolean triggers) {
        return given == null
                ? null
                : new Services(
                        given.regexp() == null ? given.names() : null,
                        given.regexp(),
                        text(given.datacenter()),
                        text(given.namespace()),
                        text(given.filter()),
                        map(given.ctsUserDefinedMeta()),
                        triggers ? on(given.useAsModuleInput()) : null);
    }

    private static @Nullable CatalogServices catalog(@Nullable CatalogServices given) {
        return given == null
                ? null
                : new CatalogServices(
                        given.regexp(),
                        text(given.datacenter()),
                        text(given.namespace()),
                        map(given.nodeMeta()),
                        on(given.useAsModuleInput()));
    }

    private static @Nullable ConsulKv keys(@Nullable ConsulKv given, boolean triggers) {
        return given == null
                ? null
                : new ConsulKv(
                        given.path(),
                        Boolean.TRUE.equals(given.recurse()),
                        text(given.datacenter()),
                        text(given.namespace()),
                        triggers ? on(given.useAsModuleInput()) : null);
    }

    static boolean on(@Nullable Boolean given) {
        return !Boolean.FALSE.equals(given);
    }

    private static String text(@Nullable String given) {
        return requireNonNullElse(given, "");
    }

    private static Map<String, String> map(@Nullable Map<String, String> given) {
        return given == null ? Map.of() : new TreeMap<>(given);
    }
}
