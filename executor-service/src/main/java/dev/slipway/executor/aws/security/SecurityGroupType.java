package dev.slipway.executor.aws.security;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.aws.AwsErrors;
import dev.slipway.executor.aws.AwsSession;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.cloud.Unmarking;
import dev.slipway.executor.provider.ProviderException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.model.CreateSecurityGroupRequest;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.ResourceType;
import software.amazon.awssdk.services.ec2.model.SecurityGroup;
import software.amazon.awssdk.services.ec2.model.TagSpecification;

/** {@code aws_security_group}. */
public final class SecurityGroupType implements Unmarking<AwsSession> {
    private static final String ID = "id";

    /** The same rules, gathered into other blocks, are no change. An import cannot know how they were written. */
    @Override
    public void plan(@Nullable Attributes prior, Attributes planned, Set<String> replacing) {
        for (Direction direction : Direction.values()) {
            if (prior != null
                    && replacing.isEmpty()
                    && planned.isKnown(direction.block)
                    && direction.of(prior, prior.string(ID)).isSameAs(direction.of(planned, prior.string(ID)))) {
                planned.set(direction.block, prior.get(direction.block));
            }
        }
    }

    @Override
    public void launch(AwsSession session, Attributes object, Intent intent, Call call) {
        CreateSecurityGroupRequest request = CreateSecurityGroupRequest.builder()
                .groupName(UniqueNames.name(object, "name", intent))
                .description(object.string("description"))
                .vpcId(object.findString("vpc_id").orElse(null))
                .tagSpecifications(TagSpecification.builder()
                        .resourceType(ResourceType.SECURITY_GROUP)
                        .tags(session.tags().forLaunch(object, intent))
                        .build())
                .build();
        object.set(
                ID,
                UniqueNames.create(
                        () -> session.ec2(call, ec2 -> ec2.createSecurityGroup(request))
                                .groupId(),
                        () -> namesakes(session, object, intent, call),
                        intent,
                        call));
    }

    @Override
    public boolean find(AwsSession session, Attributes object, Intent intent, Call call) {
        UniqueNames.find(() -> namesakes(session, object, intent, call), intent, call)
                .ifPresent(id -> object.set(ID, id));
        return object.has(ID);
    }

    /** With no {@code egress} there are to be no rules, so AWS's own goes like any that was not asked for. */
    @Override
    public void finish(AwsSession session, Attributes object, Intent intent, Call call) {
        enforce(session, object, List.of(Direction.values()), call);
    }

    /** With no {@code egress} in the configuration, an update would leave AWS's rule that lets everything out. */
    @Override
    public boolean keepsUnfinished() {
        return false;
    }

    @Override
    public void unmark(AwsSession session, Attributes object, Call call) {
        session.tags().removeIntent(object.string(ID), call);
    }

    @Override
    public boolean read(AwsSession session, Attributes object, Call call) {
        SecurityGroup group = Groups.of(session).find(object.string(ID), call).orElse(null);
        if (group == null) {
            return false;
        }
        UniqueNames.setName(object, "name", group.groupName());
        object.set("description", group.description())
                .set("vpc_id", group.vpcId())
                .set("owner_id", group.ownerId())
                .set(
                        "arn",
                        String.join(
                                ":",
                                "arn",
                                session.partition(),
                                "ec2",
                                session.region(),
                                group.ownerId(),
                                "security-group/" + group.groupId()));
        for (Direction direction : Direction.values()) {
            direction.of(group).readInto(object, direction.block);
        }
        session.tags().read(object, group.tags());
        return true;
    }

    @Override
    public void update(AwsSession session, Attributes prior, Attributes object, Call call) {
        List<Direction> changed = Stream.of(Direction.values())
                .filter(direction -> object.differs(prior, direction.block))
                .toList();
        if (!changed.isEmpty()) {
            enforce(session, object, changed, call);
        }
        session.tags().update(List.of(object.string(ID)), prior.entries("tags_all"), object.entries("tags_all"), call);
    }

    /** A machine that has just ended holds on to its groups for a while. */
    @Override
    public void delete(AwsSession session, Attributes object, Call call) {
        String id = object.string(ID);
        if (object.flag("revoke_rules_on_delete")) {
            Groups.of(session)
                    .find(id, call)
                    .ifPresent(group -> Groups.of(session).revokeAll(group, call));
        }
        AtomicReference<String> obstacle = new AtomicReference<>("");
        call.until(() -> id + " to be free of the machines and rules that use it (" + obstacle.get() + ")", () -> {
            try {
                session.ec2(call, ec2 -> ec2.deleteSecurityGroup(request -> request.groupId(id)));
                return true;
            } catch (ProviderException e) {
                if (!AwsErrors.is(e, "InvalidGroup.NotFound", "DependencyViolation", "InvalidGroup.InUse")) {
                    throw e;
                }
                obstacle.set(e.getMessage());
                return AwsErrors.is(e, "InvalidGroup.NotFound");
            }
        });
    }

    private static void enforce(AwsSession session, Attributes object, List<Direction> directions, Call call) {
        Map<Direction, Grants> wanted = new EnumMap<>(Direction.class);
        directions.forEach(direction -> wanted.put(direction, direction.of(object, object.string(ID))));
        Groups.of(session).enforce(object.string(ID), wanted, call);
    }

    private static List<UniqueNames.Found> namesakes(AwsSession session, Attributes object, Intent intent, Call call) {
        List<Filter> filters = new ArrayList<>(
                List.of(UniqueNames.exactly("group-name", List.of(UniqueNames.name(object, "name", intent)))));
        object.findString("vpc_id").ifPresent(vpc -> filters.add(UniqueNames.exactly("vpc-id", List.of(vpc))));
        return Groups.of(session).list(filters, call).stream()
                .map(group -> new UniqueNames.Found(group.groupId(), group.tags()))
                .toList();
    }
}
