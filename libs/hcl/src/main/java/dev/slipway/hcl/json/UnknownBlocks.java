package dev.slipway.hcl.json;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the properties of a body that can only be blocks, when there is no schema to say so. */
final class UnknownBlocks {
    private UnknownBlocks() {}

    static Set<String> among(List<Json.Member> members) {
        Set<String> seen = new HashSet<>();
        Set<String> blocks = new HashSet<>();
        for (Json.Member member : members) {
            String name = member.name().text();
            List<Json.Members> bodies = objects(member.value());
            if (!bodies.isEmpty() && (!seen.add(name) || hasDynamicBlock(bodies))) {
                blocks.add(name);
            }
        }
        return blocks;
    }

    private static boolean hasDynamicBlock(List<Json.Members> bodies) {
        for (Json.Members body : bodies) {
            for (Json.Member member : body.members()) {
                if (isDynamicBlock(member) || hasDynamicBlock(objects(member.value()))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isDynamicBlock(Json.Member member) {
        return member.name().text().equals("dynamic")
                && inside(member).stream()
                        .flatMap(label -> inside(label).stream())
                        .anyMatch(argument -> argument.name().text().equals("for_each"));
    }

    private static List<Json.Member> inside(Json.Member member) {
        return objects(member.value()).stream()
                .flatMap(object -> object.members().stream())
                .toList();
    }

    private static List<Json.Members> objects(Json json) {
        return (json instanceof Json.Elements array ? array.elements() : List.of(json))
                .stream()
                        .filter(Json.Members.class::isInstance)
                        .map(Json.Members.class::cast)
                        .toList();
    }
}
