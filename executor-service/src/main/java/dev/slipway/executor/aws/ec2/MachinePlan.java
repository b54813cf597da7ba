package dev.slipway.executor.aws.ec2;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.aws.UserData;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What a plan for either type of machine needs beyond its schema. */
final class MachinePlan {
    /** The {@code instance_state} of a spot machine that AWS took back, while its request lives on. */
    static final String TAKEN_BACK = "terminated";

    private MachinePlan() {}

    static void amend(Attributes prior, Attributes planned, Set<String> replacing) {
        if (prior.string("instance_state").equals(TAKEN_BACK)) {
            replacing.add("instance_state");
        }
        amendUserData(prior, planned, replacing);
        amendGroups(prior, planned, replacing);
        if (planned.differs(prior, "ipv6_address_count")) {
            planned.setUnknown("ipv6_addresses");
        }
        if (!planned.isKnown("get_password_data") || planned.flag("get_password_data") != prior.has("password_data")) {
            planned.setUnknown("password_data");
        }
        if (planned.isKnown("instance_type")
                && !MachineTypes.isBurstable(planned)
                && !prior.has("credit_specification")
                && planned.isKnown("credit_specification")) {
            planned.set("credit_specification", prior.get("credit_specification"));
        }
        if (Disks.tagsDiffer(prior, planned)) {
            Stream.of(Disks.ROOT, Disks.FURTHER)
                    .filter(planned::has)
                    .forEach(name -> planned.setBlocks(
                            name,
                            planned.blocks(name).stream()
                                    .map(device -> device.setUnknown("tags_all"))
                                    .toList()));
        }
    }

    static boolean changesUserData(Attributes prior, Attributes planned) {
        return !UserData.isKnown(planned) || !UserData.same(prior, planned);
    }

    /** Only the bytes count, whichever argument holds them. */
    private static void amendUserData(Attributes prior, Attributes planned, Set<String> replacing) {
        if (!changesUserData(prior, planned)) {
            for (String name : List.of("user_data", "user_data_base64")) {
                planned.set(name, prior.get(name));
                replacing.remove(name);
            }
            return;
        }
        if (prior.has("user_data_base64") && !planned.isKnown("user_data")) {
            planned.setUnknown("user_data_base64");
        } else if (prior.has("user_data_base64") && planned.has("user_data")) {
            planned.set("user_data_base64", "");
        }
        if (planned.flag("user_data_replace_on_change")) {
            replacing.add(planned.differs(prior, "user_data") ? "user_data" : "user_data_base64");
        }
    }

    /** {@code security_groups} and {@code vpc_security_group_ids} are two views of one set. */
    private static void amendGroups(Attributes prior, Attributes planned, Set<String> replacing) {
        if (planned.has("security_groups")
                && planned.get("security_groups").equals(prior.get("vpc_security_group_ids"))) {
            planned.set("security_groups", prior.get("security_groups"));
            replacing.remove("security_groups");
        }
        if (prior.has("security_groups") && planned.differs(prior, "vpc_security_group_ids")) {
            planned.setUnknown("security_groups");
        }
    }
}
