package dev.slipway.executor.aws.security;

import dev.slipway.configuration.schema.Attributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.services.ec2.model.IpPermission;

/** A group's rules for one direction. */
record Grants(Map<Grant.Key, Grant> byKey) {
    static final Grants NONE = new Grants(Map.of());

    private record Heading(Grant.Ports ports, String description) {}

    static Grants written(List<Attributes> blocks, String groupId) {
        return of(blocks.stream().flatMap(block -> Grant.of(block, groupId).stream()));
    }

    static Grants reported(List<IpPermission> permissions, String owner) {
        return of(permissions.stream().flatMap(permission -> Grant.of(permission, owner).stream()));
    }

    /** Those of these that the others lack. */
    List<Grant> beyond(Grants others) {
        return byKey.values().stream()
                .filter(grant -> !others.byKey.containsKey(grant.key()))
                .toList();
    }

    /** Those of these that the others have with another description. */
    List<Grant> reworded(Grants others) {
        return byKey.values().stream()
                .filter(grant -> others.byKey.containsKey(grant.key()) && !others.has(grant))
                .toList();
    }

    boolean isSameAs(Grants others) {
        return byKey.size() == others.byKey.size() && byKey.values().stream().allMatch(others::has);
    }

    /** Sets the blocks. One whose rules are all in force stays as it was written, and the other rules get new ones. */
    void readInto(Attributes group, String name) {
        String id = group.string("id");
        List<Attributes> blocks = new ArrayList<>(group.blocks(name));
        blocks.removeIf(block -> !Grant.of(block, id).stream().allMatch(this::has));
        beyond(written(blocks, id)).stream()
                .collect(Collectors.groupingBy(grant -> new Heading(grant.ports(), grant.description())))
                .forEach((heading, grants) -> blocks.add(fill(group.newBlock(name), heading, grants, id)));
        group.setBlocks(name, blocks);
    }

    private boolean has(Grant grant) {
        Grant own = byKey.get(grant.key());
        return own != null && own.description().equals(grant.description());
    }

    private static Attributes fill(Attributes block, Heading heading, List<Grant> grants, String groupId) {
        for (Grant.Kind kind : Grant.Kind.values()) {
            block.setStrings(
                    kind.argument,
                    grants.stream()
                            .filter(grant -> grant.kind() == kind)
                            .map(Grant::peer)
                            .filter(peer -> !peer.equals(groupId))
                            .sorted()
                            .toList());
        }
        return block.set("protocol", heading.ports().protocol())
                .set("from_port", heading.ports().from())
                .set("to_port", heading.ports().to())
                .set("description", heading.description())
                .set("self", grants.stream().anyMatch(grant -> grant.peer().equals(groupId)));
    }

    private static Grants of(Stream<Grant> grants) {
        return new Grants(grants.collect(
                Collectors.toMap(Grant::key, grant -> grant, (first, second) -> first, LinkedHashMap::new)));
    }
}
