package dev.slipway.executor.openstack.access;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** {@code tags}, which are the configuration's own, and {@code all_tags}, which has everyone's. */
public final class Tags {
    private Tags() {}

    public static void plan(@Nullable Attributes prior, Attributes planned) {
        if (prior != null && planned.differs(prior, "tags")) {
            planned.setUnknown("all_tags");
        }
    }

    public static void read(Attributes object, List<String> actual) {
        object.setStrings("all_tags", actual)
                .setStrings(
                        "tags",
                        object.strings("tags").stream().filter(actual::contains).toList());
    }

    /** Gives the object the wanted tags, and takes away only those that were wanted before. */
    public static void update(
            Api api, Route tags, List<String> actual, List<String> before, List<String> wanted, Call call) {
        Set<String> all = new TreeSet<>(actual);
        before.forEach(all::remove);
        all.addAll(wanted);
        if (!all.equals(new TreeSet<>(actual))) {
            api.put(tags, Map.of("tags", all), call);
        }
    }
}
