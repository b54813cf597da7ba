package dev.slipway.executor.openstack.networking;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.openstack.access.Reply;
import dev.slipway.executor.provider.ProviderException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A security group, as Neutron describes it. Only a cloud that has stateless groups says whether one is stateful. */
record SecurityGroup(
        String id,
        String name,
        String description,
        String tenantId,
        @Nullable Boolean stateful,
        List<String> tags,
        List<Rule> securityGroupRules) {
    record Request(
            String name,
            String description,
            String tenantId,
            @Nullable Boolean stateful) {}

    /** Waits for the ports that use it to go, as those of a deleted server do only after a while. */
    static void delete(Neutron neutron, String id, Call call) {
        AtomicReference<String> reason = new AtomicReference<>("");
        call.until(() -> "the security group to be free. " + reason.get(), () -> {
            try {
                neutron.api.delete(Neutron.GROUPS.one(id), call);
                return true;
            } catch (ProviderException e) {
                if (!Reply.is(e, 409) || !e.getMessage().contains("in use")) {
                    throw e;
                }
                reason.set(e.getMessage().replaceFirst("\\.$", ""));
                return false;
            }
        });
    }

    /** Neutron refuses any change to the group named "default", so only what differs is sent. */
    void rename(Neutron neutron, Attributes object, Call call) {
        Map<String, String> changes =
                new HashMap<>(Map.of("name", object.string("name"), "description", object.string("description")));
        changes.remove("name", name);
        changes.remove("description", description);
        if (!changes.isEmpty()) {
            neutron.update(Neutron.GROUPS, id, changes, call);
        }
    }
}
