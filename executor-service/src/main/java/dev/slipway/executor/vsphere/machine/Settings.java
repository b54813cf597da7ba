package dev.slipway.executor.vsphere.machine;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.vsphere.SettingsSchema;
import dev.slipway.executor.vsphere.soap.Xml;
import dev.slipway.executor.vsphere.vcenter.Names;
import dev.slipway.executor.vsphere.vcenter.Vcenter;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The arguments that are one value each in a machine's configuration. */
final class Settings {
    /** Which changes a machine that runs can take. */
    private enum Hot {
        ANY,
        NONE,
        CPUS,
        MEMORY
    }

    /**
     * @param spec its path in a {@code VirtualMachineConfigSpec}
     * @param info its path in a {@code VirtualMachineConfigInfo}
     * @param since the first vCenter that has it
     */
    private record Setting(String name, String spec, String info, Hot hot, String since) {
        Setting(String name, String path, Hot hot) {
            this(name, path, path, hot, "0");
        }

        Setting since(String version) {
            return new Setting(name, spec, info, hot, version);
        }

        Setting readAt(String path) {
            return new Setting(name, spec, path, hot, since);
        }

        AttributeSchema schema() {
            return requireNonNull(SettingsSchema.BLOCK.attributes().get(name), name);
        }

        String group() {
            return spec.split("\\.", 2)[0];
        }

        String usual() {
            return Optional.ofNullable(schema().traits().fallback())
                    .map(Settings::text)
                    .orElse(schema().type().equals(Type.NUMBER) ? "0" : "");
        }

        String current(Machine machine) {
            return machine.config().find(info).map(Xml::text).orElse(usual());
        }

        /** Absent if it is left to vCenter. */
        Optional<String> wanted(Attributes object) {
            if (object.has(name)) {
                return Optional.of(text(object.get(name)));
            }
            return schema().computed() && schema().traits().fallback() == null
                    ? Optional.empty()
                    : Optional.of(usual());
        }
    }

    /** From this version on, {@code syncTimeWithHost} is only about the periodic setting of the clock. */
    private static final String TIME_SPLIT = "7.0.1";

    private Settings() {}

    static void read(Vcenter vcenter, Machine machine, Attributes object) {
        for (Setting setting : all(vcenter)) {
            String text = vcenter.connection().isAtLeast(setting.since) ? setting.current(machine) : setting.usual();
            if (setting.schema().type().equals(Type.NUMBER)) {
                object.set(setting.name, Long.parseLong(text));
            } else if (setting.schema().type().equals(Type.BOOL)) {
                object.set(setting.name, text.equals("true"));
            } else if (!object.has(setting.name) || !Names.same(object.string(setting.name), text)) {
                object.set(setting.name, text);
            }
        }
        object.set("hardware_version", machine.hardwareVersion());
    }

    /** Fails on a setting that this vCenter lacks. */
    static void check(Vcenter vcenter, Attributes object) {
        all(vcenter).stream()
                .filter(setting -> setting.wanted(object)
                        .filter(text -> !text.equals(setting.usual()))
                        .isPresent())
                .forEach(setting -> vcenter.require(setting.since, setting.name));
    }

    /** Sends only the groups that differ, since each takes a privilege of its own. */
    static void change(Vcenter vcenter, Machine machine, Attributes object, Reconfiguration changes) {
        List<Setting> settings = all(vcenter).stream()
                .filter(setting -> vcenter.connection().isAtLeast(setting.since))
                .toList();
        Set<String> groups = new HashSet<>();
        for (Setting setting : settings) {
            setting.wanted(object)
                    .filter(text -> !Names.same(text, setting.current(machine)) && !isDerived(setting.name, object))
                    .ifPresent(text -> {
                        groups.add(setting.group());
                        changes.needPowerOffIf(!isHot(setting, text, machine));
                    });
        }
        for (Setting setting : settings) {
            String text = setting.wanted(object).orElse(setting.current(machine));
            if (groups.contains(setting.group())
                    && (!text.isEmpty() || setting.wanted(object).isPresent())) {
                changes.set(setting.spec, text);
            }
        }
    }

    /** Whether it is a count of shares that vSphere works out from their level. */
    static boolean isDerived(String name, Attributes object) {
        return name.endsWith("_share_count")
                && !object.string(name.replace("_count", "_level")).equals("custom");
    }

    private static boolean isHot(Setting setting, String wanted, Machine machine) {
        return switch (setting.hot) {
            case ANY -> true;
            case NONE -> false;
            case CPUS ->
                machine.config().flag(grows(setting, wanted, machine) ? "cpuHotAddEnabled" : "cpuHotRemoveEnabled");
            case MEMORY -> grows(setting, wanted, machine) && machine.config().flag("memoryHotAddEnabled");
        };
    }

    private static boolean grows(Setting setting, String wanted, Machine machine) {
        return Long.parseLong(wanted) > Long.parseLong(setting.current(machine));
    }

    private static String text(Value value) {
        if (value.type().equals(Type.NUMBER)) {
            return Long.toString(value.asNumber().longValue());
        }
        return value.type().equals(Type.BOOL) ? Boolean.toString(value.asBoolean()) : value.asString();
    }

    /** Each group is in the order of the WSDL. */
    private static List<Setting> all(Vcenter vcenter) {
        List<Setting> settings = new ArrayList<>(List.of(
                new Setting("guest_id", "guestId", Hot.NONE),
                new Setting("alternate_guest_name", "alternateGuestName", Hot.NONE),
                new Setting("annotation", "annotation", Hot.ANY),
                new Setting("run_tools_scripts_after_power_on", "tools.afterPowerOn", Hot.NONE),
                new Setting("run_tools_scripts_after_resume", "tools.afterResume", Hot.NONE),
                new Setting("run_tools_scripts_before_guest_standby", "tools.beforeGuestStandby", Hot.NONE),
                new Setting("run_tools_scripts_before_guest_shutdown", "tools.beforeGuestShutdown", Hot.NONE),
                new Setting("run_tools_scripts_before_guest_reboot", "tools.beforeGuestReboot", Hot.NONE),
                new Setting("tools_upgrade_policy", "tools.toolsUpgradePolicy", Hot.NONE),
                new Setting(
                        "sync_time_with_host",
                        vcenter.connection().isAtLeast(TIME_SPLIT)
                                ? "tools.syncTimeWithHostAllowed"
                                : "tools.syncTimeWithHost",
                        Hot.ANY),
                new Setting("sync_time_with_host_periodically", "tools.syncTimeWithHost", Hot.ANY).since(TIME_SPLIT),
                new Setting("enable_logging", "flags.enableLogging", Hot.NONE),
                new Setting("enable_disk_uuid", "flags.diskUuidEnabled", Hot.NONE),
                new Setting("ept_rvi_mode", "flags.virtualMmuUsage", Hot.NONE),
                new Setting("hv_mode", "flags.virtualExecUsage", Hot.NONE),
                new Setting("vvtd_enabled", "flags.vvtdEnabled", Hot.NONE).since("6.7"),
                new Setting("vbs_enabled", "flags.vbsEnabled", Hot.NONE).since("6.7"),
                new Setting("num_cpus", "numCPUs", Hot.CPUS).readAt("hardware.numCPU"),
                new Setting("num_cores_per_socket", "numCoresPerSocket", Hot.NONE).readAt("hardware.numCoresPerSocket"),
                new Setting("memory", "memoryMB", Hot.MEMORY).readAt("hardware.memoryMB"),
                new Setting("memory_hot_add_enabled", "memoryHotAddEnabled", Hot.NONE),
                new Setting("cpu_hot_add_enabled", "cpuHotAddEnabled", Hot.NONE),
                new Setting("cpu_hot_remove_enabled", "cpuHotRemoveEnabled", Hot.NONE),
                new Setting("latency_sensitivity", "latencySensitivity.level", Hot.ANY),
                new Setting("swap_placement_policy", "swapPlacement", Hot.NONE),
                new Setting("boot_delay", "bootOptions.bootDelay", Hot.ANY),
                new Setting("efi_secure_boot_enabled", "bootOptions.efiSecureBootEnabled", Hot.NONE),
                new Setting("boot_retry_enabled", "bootOptions.bootRetryEnabled", Hot.ANY),
                new Setting("boot_retry_delay", "bootOptions.bootRetryDelay", Hot.ANY),
                new Setting("firmware", "firmware", Hot.NONE),
                new Setting("memory_reservation_locked_to_max", "memoryReservationLockedToMax", Hot.ANY),
                new Setting("nested_hv_enabled", "nestedHVEnabled", Hot.NONE),
                new Setting("cpu_performance_counters_enabled", "vPMCEnabled", Hot.NONE)));
        for (String resource : List.of("cpu", "memory")) {
            settings.add(new Setting(resource + "_reservation", resource + "Allocation.reservation", Hot.ANY));
            settings.add(new Setting(resource + "_limit", resource + "Allocation.limit", Hot.ANY));
            settings.add(new Setting(resource + "_share_count", resource + "Allocation.shares.shares", Hot.ANY));
            settings.add(new Setting(resource + "_share_level", resource + "Allocation.shares.level", Hot.ANY));
        }
        return settings;
    }
}
