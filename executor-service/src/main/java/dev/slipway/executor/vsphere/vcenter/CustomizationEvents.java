package dev.slipway.executor.vsphere.vcenter;

import dev.slipway.executor.cloud.Batcher;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.vsphere.soap.Connection;
import dev.slipway.executor.vsphere.soap.Ref;
import dev.slipway.executor.vsphere.soap.Xml;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Learns how the customisation of guests goes. vCenter's own task ends before a guest has even started. */
public final class CustomizationEvents {
    private static final String STARTED = "CustomizationStartedEvent";
    private static final String SUCCEEDED = "CustomizationSucceeded";
    private static final List<String> FAILURES = List.of(
            "CustomizationFailed",
            "CustomizationLinuxIdentityFailed",
            "CustomizationNetworkSetupFailed",
            "CustomizationSysprepFailed",
            "CustomizationUnknownFailure");
    /** vCenter gives no more events than this, and no sign that there were more. */
    private static final int MOST_EVENTS = 1000;
    /** A host stamps an event by its own clock. */
    private static final Duration SKEW = Duration.ofDays(1);

    /** How far one has come. A failure is in the words of vCenter. */
    public record Progress(boolean started, boolean succeeded, Optional<String> failure) {}

    private record Clone(Ref machine, Instant since) {}

    private final Connection connection;
    private final Batcher<Clone, Progress> batcher = new Batcher<>(100, Duration.ofMillis(200), this::query);

    CustomizationEvents(Connection connection) {
        this.connection = connection;
    }

    /** Reads the events since a time before the machine was made. */
    public Progress of(Ref machine, Instant since, Call call) {
        return batcher.get(new Clone(machine, since), call).orElseThrow();
    }

    private Map<Clone, Progress> query(List<Clone> clones, Call call) {
        Xml scope = clones.size() == 1
                ? Xml.of("entity").add("entity", clones.getFirst().machine()).add("recursion", "self")
                : Xml.of("time")
                        .add(
                                "beginTime",
                                clones.stream()
                                        .map(Clone::since)
                                        .min(Comparator.naturalOrder())
                                        .orElseThrow()
                                        .minus(SKEW)
                                        .toString());
        Xml filter = Xml.of("filter")
                .add(scope)
                .addEach("eventTypeId", List.of(STARTED, SUCCEEDED))
                .addEach("eventTypeId", FAILURES);
        List<Xml> events = connection
                .ask(
                        Xml.method("QueryEvents", connection.content().ref("eventManager"))
                                .add(filter),
                        call)
                .all("returnval");
        Map<Clone, Progress> progress = new HashMap<>();
        for (Clone clone : clones) {
            if (events.size() >= MOST_EVENTS && clones.size() > 1) {
                progress.putAll(query(List.of(clone), call));
            } else {
                progress.put(
                        clone,
                        progress(events.stream()
                                .filter(event -> event.ref("vm.vm").equals(clone.machine()))
                                .toList()));
            }
        }
        return progress;
    }

    private static Progress progress(List<Xml> events) {
        return new Progress(
                !events.isEmpty(),
                events.stream().anyMatch(event -> event.type().equals(SUCCEEDED)),
                events.stream()
                        .filter(event -> FAILURES.contains(event.type()))
                        .findFirst()
                        .map(event -> event.text("fullFormattedMessage") + " (" + event.type()
                                + (event.has("logLocation")
                                        ? ", logged in the guest's " + event.text("logLocation")
                                        : "")
                                + ")"));
    }
}
