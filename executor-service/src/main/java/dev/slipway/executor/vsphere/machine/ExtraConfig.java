package dev.slipway.executor.vsphere.machine;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** {@code extra_config}: those of a machine's advanced settings that the configuration names. */
final class ExtraConfig {
    private static final String NAME = "extra_config";

    private ExtraConfig() {}

    static void read(Machine machine, Attributes object) {
        Map<String, String> current = machine.extraConfig();
        Map<String, Value> entries =
                new TreeMap<>(object.has(NAME) ? object.get(NAME).attributes() : Map.of());
        object.entries(NAME).forEach((key, value) -> {
            String now = current.getOrDefault(key, "");
            if (!same(value, now)) {
                entries.compute(key, (same, old) -> now.isEmpty() ? null : Value.of(now));
            }
        });
        object.set(NAME, Value.map(Type.STRING, entries));
    }

    static void change(Machine machine, @Nullable Attributes prior, Attributes object, Reconfiguration changes) {
        Map<String, String> wanted = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (prior != null) {
            prior.entries(NAME).keySet().forEach(key -> wanted.put(key, ""));
        }
        wanted.putAll(object.entries(NAME));
        Map<String, String> current = machine.extraConfig();
        wanted.forEach((key, value) -> {
            if (!same(value, current.getOrDefault(key, ""))) {
                changes.option(key, value);
                changes.needPowerOffIf(
                        object.findFlag("extra_config_reboot_required").orElse(true));
            }
        });
    }

    /** A host writes its booleans in capitals. */
    private static boolean same(String wanted, String current) {
        return wanted.equals(current) || (wanted.matches("(?i)true|false") && wanted.equalsIgnoreCase(current));
    }
}
