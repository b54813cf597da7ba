package dev.slipway.executor.openstack.access;

import dev.slipway.executor.provider.ProviderException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The results of a search that must have just one. */
public final class Matches {
    private static final int MOST_SHOWN = 5;

    private Matches() {}

    /** {@code wanted} is as in "image named \"debian\"", and {@code advice} says how to tell several apart. */
    public static <T> T only(List<T> found, String wanted, Function<T, String> label, String advice) {
        if (found.isEmpty()) {
            throw new ProviderException("openstack_no_match", "OpenStack has no " + wanted + ".");
        }
        if (found.size() > 1) {
            String some = found.stream().limit(MOST_SHOWN).map(label).collect(Collectors.joining(", "));
            throw new ProviderException(
                    "openstack_many_matches",
                    "OpenStack has more than one " + wanted + ": " + some
                            + (found.size() > MOST_SHOWN ? " and " + (found.size() - MOST_SHOWN) + " more" : "") + ". "
                            + advice);
        }
        return found.getFirst();
    }
}
