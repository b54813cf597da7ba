package dev.slipway.contracts.planning;

import dev.slipway.contracts.work.ResourceObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An object in the state. It is tainted until its provisioners have succeeded.
 *
 * @param address an instance's, or a deposed object's
 * @param teardown its destroy-time provisioners, as they were when it was last applied
 * @param provisioning how far its provisioners got. A tainted object without this cannot be resumed.
 */
public record StoredResource(
        String address,
        ResourceOrigin origin,
        ResourceObject object,
        boolean tainted,
        @Nullable Provisioners teardown,
        @Nullable Provisioning provisioning,
        List<InstalledService> services) {
    public StoredResource(String address, ResourceOrigin origin, ResourceObject object, boolean tainted) {
        this(address, origin, object, tainted, null, null);
    }

    public StoredResource(
            String address,
            ResourceOrigin origin,
            ResourceObject object,
            boolean tainted,
            @Nullable Provisioners teardown,
            @Nullable Provisioning provisioning) {
        this(address, origin, object, tainted, teardown, provisioning, List.of());
    }

    public StoredResource at(String other) {
        return new StoredResource(other, origin, object, tainted, teardown, provisioning, services);
    }

    public StoredResource with(ResourceObject other) {
        return new StoredResource(address, origin, other, tainted, teardown, provisioning, services);
    }

    public StoredResource with(ResourceOrigin other, @Nullable Provisioners newTeardown) {
        return new StoredResource(address, other, object, tainted, newTeardown, provisioning, services);
    }

    public StoredResource withProviderArguments(@Nullable String arguments) {
        return with(origin.withProviderArguments(arguments), teardown);
    }

    public StoredResource withTaint(boolean taint, @Nullable Provisioning progress) {
        return new StoredResource(address, origin, object, taint, teardown, progress, services);
    }

    public StoredResource withServices(List<InstalledService> others) {
        return new StoredResource(address, origin, object, tainted, teardown, provisioning, others);
    }
}
