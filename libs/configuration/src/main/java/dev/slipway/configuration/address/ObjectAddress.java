package dev.slipway.configuration.address;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * An object in the state: an instance's current one, or one that {@code create_before_destroy} has deposed.
 *
 * @param deposed eight hexadecimal digits, as in Terraform's state
 */
public record ObjectAddress(
        InstanceAddress instance, @Nullable String deposed) implements Comparable<ObjectAddress> {
    private static final String MARK = " (deposed object ";
    private static final Comparator<ObjectAddress> ORDER = Comparator.comparing(ObjectAddress::instance)
            .thenComparing(ObjectAddress::deposed, Comparator.nullsFirst(Comparator.naturalOrder()));

    public static ObjectAddress current(InstanceAddress instance) {
        return new ObjectAddress(instance, null);
    }

    /** The reverse of {@link #toString}. Throws {@link IllegalArgumentException} for any other text. */
    public static ObjectAddress parse(String text) {
        int mark = text.endsWith(")") ? text.lastIndexOf(MARK) : -1;
        return mark < 0
                ? current(InstanceAddress.parse(text))
                : new ObjectAddress(
                        InstanceAddress.parse(text.substring(0, mark)),
                        text.substring(mark + MARK.length(), text.length() - 1));
    }

    public boolean isDeposed() {
        return deposed != null;
    }

    @Override
    public int compareTo(ObjectAddress other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return deposed == null ? instance.toString() : instance + MARK + deposed + ")";
    }
}
