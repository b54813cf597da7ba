package dev.slipway.configuration.schema.vsphere;

import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultingTo;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;

import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;

/** A machine's plain settings, which the resource takes as arguments and the data source reports. */
public final class SettingsSchema {
    private static final int MOST = Integer.MAX_VALUE;
    private static final AttributeSchema OFF = defaultingTo(Value.of(false));
    private static final AttributeSchema ON = defaultingTo(Value.of(true));

    public static final BlockSchema BLOCK = addTo(new BlockBuilder()).build();

    private SettingsSchema() {}

    static BlockBuilder addTo(BlockBuilder block) {
        allocation(block, "cpu", "MHz");
        allocation(block, "memory", "MiB");
        return block.attribute("annotation", defaultedOf(Type.STRING), "Its notes.")
                .attribute(
                        "guest_id",
                        defaultedOf(Type.STRING),
                        "The kind of guest, such as `ubuntu64Guest`. A clone starts with its template's.")
                .attribute(
                        "alternate_guest_name",
                        optionalOf(Type.STRING),
                        "The guest's name, when `guest_id` is `otherGuest` or `otherGuest64`.")
                .attribute(
                        "firmware",
                        word("bios", "efi"),
                        "Its firmware, which must be the one that the guest was installed with.")
                .attribute("efi_secure_boot_enabled", OFF, "Whether EFI secure boot is on.")
                .attribute("boot_delay", number(0, 0), "The milliseconds before it boots.")
                .attribute("boot_retry_enabled", OFF, "Whether a failed boot is tried again.")
                .attribute(
                        "boot_retry_delay", number(10_000, 0), "The milliseconds before a failed boot is tried again.")
                .attribute("num_cpus", number(1, 1), "How many virtual CPUs it has.")
                .attribute("num_cores_per_socket", number(1, 1), "How many of them make a socket.")
                .attribute("cpu_hot_add_enabled", OFF, "Whether CPUs can be added while it runs.")
                .attribute("cpu_hot_remove_enabled", OFF, "Whether CPUs can be removed while it runs.")
                .attribute(
                        "cpu_performance_counters_enabled",
                        OFF,
                        "Whether the guest sees the CPU's performance counters.")
                .attribute("nested_hv_enabled", OFF, "Whether the guest can run a hypervisor.")
                .attribute(
                        "hv_mode",
                        defaultedOf(Type.STRING).oneOf("hvAuto", "hvOn", "hvOff"),
                        "The use of hardware virtualisation.")
                .attribute(
                        "ept_rvi_mode",
                        defaultedOf(Type.STRING).oneOf("automatic", "on", "off"),
                        "The use of hardware memory virtualisation.")
                .attribute("vbs_enabled", OFF, "Whether virtualisation-based security is on. It takes vCenter 6.7.")
                .attribute("vvtd_enabled", OFF, "Whether the guest has an IOMMU. It takes vCenter 6.7.")
                .attribute("memory", number(1024, 4), "Its memory, in MiB.")
                .attribute("memory_hot_add_enabled", OFF, "Whether memory can be added while it runs.")
                .attribute(
                        "memory_reservation_locked_to_max",
                        OFF,
                        "Whether all its memory stays reserved. `memory_reservation` must then equal `memory`.")
                .attribute(
                        "swap_placement_policy",
                        word("inherit", "vmDirectory", "hostLocal"),
                        "Where its swap file goes.")
                .attribute(
                        "latency_sensitivity",
                        word("normal", "low", "medium", "high"),
                        "How promptly the host schedules it.")
                .attribute("enable_disk_uuid", OFF, "Whether the guest sees its disks' UUIDs.")
                .attribute("enable_logging", OFF, "Whether the host keeps a log of it.")
                .attribute("sync_time_with_host", ON, "Whether VMware Tools set the guest's clock.")
                .attribute(
                        "sync_time_with_host_periodically",
                        OFF,
                        "Whether they do so periodically. It takes vCenter 7.0.1.")
                .attribute(
                        "tools_upgrade_policy",
                        word("manual", "upgradeAtPowerCycle"),
                        "When VMware Tools are upgraded.")
                .attribute(
                        "run_tools_scripts_after_power_on", ON, "Whether VMware Tools run their scripts after a start.")
                .attribute("run_tools_scripts_after_resume", ON, "Whether they do after a resume.")
                .attribute("run_tools_scripts_before_guest_reboot", OFF, "Whether they do before a reboot.")
                .attribute("run_tools_scripts_before_guest_shutdown", ON, "Whether they do before a shutdown.")
                .attribute("run_tools_scripts_before_guest_standby", ON, "Whether they do before a standby.")
                .attribute(
                        "hardware_version",
                        defaultedOf(Type.NUMBER).between(4, 99),
                        "The version of its virtual hardware, which can only go up.");
    }

    /** The first choice is the default. */
    static AttributeSchema word(String... choices) {
        return defaultingTo(Value.of(choices[0])).oneOf(choices);
    }

    static AttributeSchema number(long fallback, long least) {
        return defaultingTo(Value.of(fallback)).between(least, MOST);
    }

    private static void allocation(BlockBuilder block, String resource, String unit) {
        block.attribute(resource + "_reservation", number(0, 0), "The " + unit + " that it is guaranteed.")
                .attribute(
                        resource + "_limit",
                        number(-1, -1),
                        "The most " + unit + " that it can use, or -1 for no limit.")
                .attribute(
                        resource + "_share_level",
                        word("normal", "low", "high", "custom"),
                        "Its share when the host is short of " + resource + ".")
                .attribute(
                        resource + "_share_count",
                        defaultedOf(Type.NUMBER).between(0, MOST),
                        "Its number of shares. vSphere chooses it unless the level is `custom`.");
    }
}
