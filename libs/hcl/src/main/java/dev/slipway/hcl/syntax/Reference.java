package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Optional;

/**
 * A variable and the steps after it that can be read without evaluating anything: {@code a.b[0].c[i].d} gives the root
 * {@code a} and the parts {@code b}, {@code 0} and {@code c}.
 */
public record Reference(String root, List<Part> parts, SourceRange range) {
    /** A step whose target is written out. */
    public sealed interface Part {}

    /** {@code .name} */
    public record Name(String name) implements Part {}

    /** An index that is a literal. */
    public record Key(Value key) implements Part {}

    public Reference {
        parts = List.copyOf(parts);
    }

    /** The name at this position after the root, if there is a part there and it is an attribute. */
    public Optional<String> name(int position) {
        return position < parts.size() && parts.get(position) instanceof Name part
                ? Optional.of(part.name())
                : Optional.empty();
    }

    /** The key at this position after the root, if there is a part there and it is an index. */
    public Optional<Value> key(int position) {
        return position < parts.size() && parts.get(position) instanceof Key part
                ? Optional.of(part.key())
                : Optional.empty();
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(root);
        for (Part part : parts) {
            text.append(
                    switch (part) {
                        case Name name -> "." + name.name();
                        case Key key -> "[" + key.key() + "]";
                    });
        }
        return text.toString();
    }
}
