package dev.slipway.executor.vsphere.vcenter;

import dev.slipway.executor.cloud.Batcher;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.vsphere.soap.Connection;
import dev.slipway.executor.vsphere.soap.Faults;
import dev.slipway.executor.vsphere.soap.Ref;
import dev.slipway.executor.vsphere.soap.Xml;
import dev.slipway.hcl.value.Text;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Reads the properties of managed objects. Each comes as one element, in which a property is at its own path. */
public final class Collector {
    private static final int BATCH = 100;
    private static final Duration INTERVAL = Duration.ofMillis(50);
    /** Where an object keeps the faults of the properties that it could not give. */
    private static final String MISSING = "missingSet";

    private record Query(String type, List<String> paths) {}

    private final Connection connection;
    private final Map<Query, Batcher<Ref, Xml>> batchers = new ConcurrentHashMap<>();

    Collector(Connection connection) {
        this.connection = connection;
    }

    /** Absent if there is no such object. Those who ask for the same properties at once share a request. */
    public Optional<Xml> find(Ref object, Call call, String... paths) {
        return batchers.computeIfAbsent(
                        new Query(object.type(), List.of(paths)),
                        query -> new Batcher<>(BATCH, INTERVAL, (objects, batch) -> read(query, objects, batch)))
                .get(object, call)
                .map(found -> {
                    // A property that is withheld must not pass for one that is not set.
                    found.find(MISSING).ifPresent(missing -> {
                        throw Faults.of("read " + missing.text("path") + " of " + object, missing.child("fault"));
                    });
                    return found;
                });
    }

    public Xml get(Ref object, Call call, String... paths) {
        return find(object, call, paths)
                .orElseThrow(() -> new ProviderException(
                        Faults.NOT_FOUND,
                        "vCenter has no " + object.type() + " with the id " + Text.quote(object.id()) + "."));
    }

    /** The name and parent of {@code start}, and of each entity that the {@code TraversalSpec}s lead to from there. */
    Map<Ref, Xml> walk(Ref start, List<Xml> traversals, Call call) {
        return retrieve(
                Xml.of("specSet")
                        .add(Xml.of("propSet")
                                .add("type", "ManagedEntity")
                                .addEach("pathSet", List.of("name", "parent")))
                        .add(Xml.of("objectSet")
                                .add("obj", start)
                                .add("skip", false)
                                .addAll(traversals)),
                call);
    }

    private Map<Ref, Xml> read(Query query, List<Ref> objects, Call call) {
        try {
            return retrieve(
                    Xml.of("specSet")
                            .add(Xml.of("propSet").add("type", query.type()).addEach("pathSet", query.paths()))
                            .addAll(objects.stream()
                                    .map(object -> Xml.of("objectSet").add("obj", object))
                                    .toList())
                            .add("reportMissingObjectsInResults", true),
                    call);
        } catch (ProviderException e) {
            if (!Faults.is(e, Faults.NOT_FOUND)) {
                throw e;
            }
            // An object that goes while it is read can still fail the whole request.
            Map<Ref, Xml> found = new HashMap<>();
            if (objects.size() > 1) {
                objects.forEach(object -> found.putAll(read(query, List.of(object), call)));
            }
            return found;
        }
    }

    private Map<Ref, Xml> retrieve(Xml filter, Call call) {
        Ref collector = connection.content().ref("propertyCollector");
        return connection.converse(call, sender -> {
            Map<Ref, Xml> found = new LinkedHashMap<>();
            Xml request =
                    Xml.method("RetrievePropertiesEx", collector).add(filter).add(Xml.of("options"));
            while (true) {
                Xml page = sender.send(request).child("returnval");
                page.all("objects").stream()
                        .filter(Collector::exists)
                        .forEach(object -> found.put(object.ref("obj"), properties(object)));
                if (page.text("token").isEmpty()) {
                    return found;
                }
                request = Xml.method("ContinueRetrievePropertiesEx", collector).add("token", page.text("token"));
            }
        });
    }

    /** The collector reports an expired session, as it does a deleted object, as a fault of each property. */
    private static boolean exists(Xml object) {
        for (Xml fault : object.all(MISSING + ".fault")) {
            ProviderException failure = Faults.of("read " + object.text("obj"), fault);
            if (Faults.is(failure, Faults.NOT_AUTHENTICATED)) {
                throw failure;
            }
            if (Faults.is(failure, Faults.NOT_FOUND)) {
                return false;
            }
        }
        return true;
    }

    private static Xml properties(Xml object) {
        Xml properties = Xml.of("properties").addAll(object.all(MISSING));
        for (Xml property : object.all("propSet")) {
            Xml value = property.child("val");
            for (Xml element : value.type().startsWith("ArrayOf") ? value.children() : List.of(value)) {
                properties = properties.addAt(property.text("name"), element);
            }
        }
        return properties;
    }
}
