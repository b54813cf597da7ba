package dev.slipway.configuration.address;

import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Parser;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Text;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code type.name}, {@code type.name[0]} or {@code type.name["key"]}. */
public record InstanceAddress(String type, String name, InstanceKey key) implements Comparable<InstanceAddress> {
    private static final Comparator<InstanceAddress> ORDER = Comparator.comparing(InstanceAddress::type)
            .thenComparing(InstanceAddress::name)
            .thenComparing(InstanceAddress::key);
    private static final Pattern FORM =
            Pattern.compile("([^.\\[\\]\\s]+)\\.([^.\\[\\]\\s]+)(?:\\[(?:(\\d{1,9})|(\".*\"))])?", Pattern.DOTALL);

    /** The reverse of {@link #toString}. Throws {@link IllegalArgumentException} for any other text. */
    public static InstanceAddress parse(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw malformed(text);
        }
        InstanceKey key = InstanceKey.NONE;
        if (form.group(3) != null) {
            key = InstanceKey.of(Integer.parseInt(form.group(3)));
        } else if (form.group(4) != null) {
            if (!(Parser.parseExpression("address", form.group(4)).expression()
                    instanceof Expression.Literal(StringValue quoted, SourceRange range))) {
                throw malformed(text);
            }
            key = InstanceKey.of(quoted.value());
        }
        return new InstanceAddress(form.group(1), form.group(2), key);
    }

    private static IllegalArgumentException malformed(String text) {
        return new IllegalArgumentException(
                Text.quote(text) + " is not an address such as type.name, type.name[0] or type.name[\"key\"]");
    }

    public ResourceAddress resource() {
        return new ResourceAddress(type, name);
    }

    @Override
    public int compareTo(InstanceAddress other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return type + "." + name + key;
    }
}
