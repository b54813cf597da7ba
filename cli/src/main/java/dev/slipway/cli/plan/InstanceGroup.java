package dev.slipway.cli.plan;

import dev.slipway.contracts.api.Cause;
import dev.slipway.contracts.api.PlanView.PlannedProvisioner;
import dev.slipway.contracts.api.PlanView.ResourceChange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Instances of one resource, in any instances of its module, that a plan treats alike: the same action on the same
 * attributes, and the same provisioners. They may differ in hosts and in short values, which fit on a line for each
 * instance, so folding them hides nothing.
 */
record InstanceGroup(String resource, List<Member> members) {
    private static final int MOST_LISTED_VALUES = 10;
    private static final Pattern KEY = Pattern.compile("\\[(?:\\d++|\"(?:[^\"\\\\]++|\\\\.)*+\")]");

    record Member(ResourceChange change, List<Row> rows) {}

    private record Likeness(
            String resource,
            Symbol symbol,
            @Nullable Cause cause,
            boolean deposed,
            boolean moved,
            boolean imported,
            List<Row> rows,
            List<PlannedProvisioner> provisioners) {}

    static List<InstanceGroup> fold(List<ResourceChange> changes) {
        List<Member> members = changes.stream()
                .map(change -> new Member(change, Rows.of(change)))
                .toList();
        return group(members, Row::outline).stream()
                .flatMap(group -> group.isListable() ? Stream.of(group) : group(group.members(), row -> row).stream())
                .toList();
    }

    private static List<InstanceGroup> group(List<Member> members, UnaryOperator<Row> shared) {
        Map<Likeness, List<Member>> groups = new LinkedHashMap<>();
        for (Member member : members) {
            groups.computeIfAbsent(likeness(member, shared), likeness -> new ArrayList<>())
                    .add(member);
        }
        return groups.entrySet().stream()
                .map(group -> new InstanceGroup(group.getKey().resource(), group.getValue()))
                .toList();
    }

    /** The positions of the rows whose values are not the same in all instances. */
    List<Integer> differingRows() {
        return IntStream.range(0, members.getFirst().rows().size())
                .filter(position -> differ(member -> member.rows().get(position)))
                .boxed()
                .toList();
    }

    private boolean isListable() {
        return !folded() || differingRows().size() <= MOST_LISTED_VALUES;
    }

    ResourceChange first() {
        return members.getFirst().change();
    }

    boolean folded() {
        return members.size() > 1;
    }

    /** Whether any two instances differ in a property. */
    boolean differ(Function<Member, @Nullable Object> property) {
        Object first = property.apply(members.getFirst());
        return members.stream().anyMatch(member -> !Objects.equals(property.apply(member), first));
    }

    private static Likeness likeness(Member member, UnaryOperator<Row> shared) {
        ResourceChange change = member.change();
        return new Likeness(
                KEY.matcher(change.address()).replaceAll(""),
                Symbol.of(change),
                change.cause(),
                change.deposed() != null,
                change.movedFrom() != null,
                change.importId() != null,
                member.rows().stream().map(shared).toList(),
                change.provisioners().stream()
                        .map(step -> new PlannedProvisioner(
                                step.type(), null, step.file(), step.line(), step.destroy(), step.skipped()))
                        .toList());
    }
}
