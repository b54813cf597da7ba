package dev.slipway.executor.vsphere.machine;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.provider.ProviderException;
import java.util.List;
import java.util.stream.Stream;

/** What a machine's plan has beyond its schema. */
final class MachinePlan {
    /** vCenter fills these in where the configuration does not. */
    private static final List<String> CHOSEN = List.of(
            "annotation",
            "guest_id",
            "hardware_version",
            "hv_mode",
            "ept_rvi_mode",
            "cpu_share_count",
            "memory_share_count",
            "datastore_id",
            "host_system_id",
            "vmx_path",
            "default_ip_address",
            "guest_ip_addresses",
            "vmware_tools_status",
            "power_state");

    private MachinePlan() {}

    static boolean isSet(Attributes configured, String name) {
        return configured.has(name) || !configured.isKnown(name);
    }

    static void creation(Attributes planned) {
        if (!isSet(planned, "clone")) {
            throw new ProviderException(
                    "clone_needed",
                    "A new vsphere_virtual_machine needs a clone block: the built-in provider makes machines only from templates.");
        }
        Stream.of("cpu_share_count", "memory_share_count")
                .filter(count -> Settings.isDerived(count, planned))
                .forEach(planned::setUnknown);
        planned.set("imported", false).set("reboot_required", false);
    }

    static void update(Attributes prior, Attributes configured, Attributes planned) {
        if (planned.has("hardware_version") && planned.number("hardware_version") < prior.number("hardware_version")) {
            throw new ProviderException(
                    "hardware_version",
                    "hardware_version is " + prior.number("hardware_version") + ", and cannot go down.");
        }
        if (prior.flag("reboot_required")) {
            CHOSEN.stream().filter(name -> !isSet(configured, name)).forEach(planned::setUnknown);
            planned.set("reboot_required", false);
        }
        shares(prior, planned, "cpu", "num_cpus");
        shares(prior, planned, "memory", "memory");
        if (planned.differs(prior, "resource_pool_id") && !isSet(configured, "host_system_id")) {
            planned.setUnknown("host_system_id");
        }
        if (planned.differs(prior, "datastore_id")) {
            planned.setUnknown("vmx_path");
        }
        DiskPlan.amend(prior, configured, planned);
        Adapters.plan(prior, planned);
        if (!planned.toValue().equals(prior.toValue())) {
            planned.setUnknown("change_version")
                    .setUnknown("vmware_tools_status")
                    .set("imported", false);
            if (!prior.string("power_state").equals("on")) {
                planned.setUnknown("power_state")
                        .setUnknown("default_ip_address")
                        .setUnknown("guest_ip_addresses");
            }
        }
    }

    private static void shares(Attributes prior, Attributes planned, String resource, String amount) {
        String count = resource + "_share_count";
        if (Settings.isDerived(count, planned)) {
            if (prior.flag("reboot_required")
                    || planned.differs(prior, amount)
                    || planned.differs(prior, resource + "_share_level")) {
                planned.setUnknown(count);
            } else {
                planned.set(count, prior.get(count));
            }
        }
    }
}
