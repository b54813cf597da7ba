package dev.slipway.hcl.json;

import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Places;
import dev.slipway.hcl.value.Value;
import java.util.List;

/** JSON as it is written: with places, and with every property in order, repeated ones too. */
public sealed interface Json {
    SourceRange range();

    record Members(List<Member> members, SourceRange range) implements Json {}

    record Member(Text name, Json value) {}

    record Elements(List<Json> elements, SourceRange range) implements Json {}

    /** A string, and where each part of its unescaped text stands in the file. */
    record Text(String text, Places places, SourceRange range) implements Json {}

    /** A number, a bool or null. */
    record Scalar(Value value, SourceRange range) implements Json {}
}
