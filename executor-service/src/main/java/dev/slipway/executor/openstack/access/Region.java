package dev.slipway.executor.openstack.access;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A session's services in one region. */
public final class Region {
    private final OpenStackSession session;
    private final String name;
    private final Map<Class<?>, Object> shared = new HashMap<>();

    Region(OpenStackSession session, String name) {
        this.session = session;
        this.name = name;
    }

    public Api nova() {
        return session.api("Nova", List.of("compute"), "v2.1", name);
    }

    public Api neutron() {
        return session.api("Neutron", List.of("network"), "v2.0", name);
    }

    public Api glance() {
        return session.api("Glance", List.of("image"), "v2", name);
    }

    public Api cinder() {
        return session.api("Cinder", List.of("volumev3", "block-storage"), "v3", name);
    }

    /** The one object of a class that all the session's steps use in this region, such as one that batches look-ups. */
    public synchronized <T> T shared(Class<T> type, Function<Region, T> maker) {
        if (!shared.containsKey(type)) {
            shared.put(type, maker.apply(this));
        }
        return type.cast(requireNonNull(shared.get(type)));
    }
}
