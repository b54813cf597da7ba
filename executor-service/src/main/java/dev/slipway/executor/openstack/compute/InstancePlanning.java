package dev.slipway.executor.openstack.compute;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.openstack.access.Tags;
import java.util.Set;
import java.util.stream.Stream;

/** What a change to an instance means beyond its schema. */
final class InstancePlanning {
    private InstancePlanning() {}

    static void amend(Attributes prior, Attributes planned, Set<String> replacing) {
        if (planned.has("user_data")
                && UserData.digest(planned.string("user_data")).equals(prior.string("user_data"))) {
            planned.set("user_data", prior.get("user_data"));
            replacing.remove("user_data");
        }
        power(prior, planned, replacing);
        follow(prior, planned, "image_id", "image_name");
        follow(prior, planned, "flavor_id", "flavor_name");
        Tags.plan(prior, planned);
        if (planned.differs(prior, "metadata")
                || prior.entries("all_metadata").containsKey(InstanceReading.DUPLICATES)) {
            planned.setUnknown("all_metadata");
        }
        if (planned.differs(prior, Interfaces.BLOCK)) {
            planned.setUnknown("access_ip_v4").setUnknown("access_ip_v6");
        }
        if (!planned.toValue().equals(prior.toValue())) {
            planned.setUnknown("updated");
        }
    }

    private static void power(Attributes prior, Attributes planned, Set<String> replacing) {
        String state = prior.string("power_state");
        if (state.equals(Power.BUILD)) {
            // The update waits for the build, and what depends on the server waits for the update.
            Interfaces.expectAddresses(planned);
            Stream.of("availability_zone", "hypervisor_hostname", "security_groups")
                    .filter(name -> !planned.has(name))
                    .forEach(planned::setUnknown);
        } else if (state.equals(Power.ERROR) && !prior.has("access_ip_v4") && !prior.has("access_ip_v6")) {
            // Its build failed while nobody was waiting for it.
            replacing.add("power_state");
        } else if (state.equals(Power.ERROR)) {
            // A server that has run may hold data, and its repair is its owner's choice.
            planned.set("power_state", state);
        }
    }

    /** An id and a name say one thing, so when one of them changes, the other does too. */
    private static void follow(Attributes prior, Attributes planned, String id, String name) {
        if (planned.differs(prior, id) != planned.differs(prior, name)) {
            planned.setUnknown(planned.differs(prior, id) ? name : id);
        }
    }
}
