package dev.slipway.executor.openstack.networking;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudType;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.openstack.access.OpenStackSession;
import dev.slipway.executor.openstack.access.Tags;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code openstack_networking_secgroup_v2}. */
public final class SecurityGroupType implements CloudType<OpenStackSession> {
    @Override
    public void plan(@Nullable Attributes prior, Attributes planned, Set<String> replacing) {
        Tags.plan(prior, planned);
    }

    @Override
    public String prepare(OpenStackSession session, Attributes object, Call call) {
        session.region(object);
        return "";
    }

    @Override
    public void launch(OpenStackSession session, Attributes object, Intent intent, Call call) {
        new Marking<>(session, Neutron.GROUPS, object, intent, call)
                .launch(mark -> new SecurityGroup.Request(
                        object.string("name"),
                        mark,
                        object.string("tenant_id"),
                        object.findFlag("stateful").orElse(null)));
    }

    @Override
    public boolean find(OpenStackSession session, Attributes object, Intent intent, Call call) {
        return new Marking<>(session, Neutron.GROUPS, object, intent, call).find();
    }

    @Override
    public void finish(OpenStackSession session, Attributes object, Intent intent, Call call) {
        Neutron neutron = Neutron.of(session.region(object));
        SecurityGroup group = new Marking<>(session, Neutron.GROUPS, object, intent, call).keepOne();
        if (object.flag("delete_default_rules")) {
            group.securityGroupRules().forEach(rule -> neutron.api.delete(Neutron.RULES.one(rule.id()), call));
        }
        conform(neutron, group, List.of(), object, call);
    }

    /** No reading shows whether the default rules were removed. */
    @Override
    public boolean keepsUnfinished() {
        return false;
    }

    @Override
    public boolean read(OpenStackSession session, Attributes object, Call call) {
        Optional<SecurityGroup> found =
                Neutron.of(session.region(object)).get(Neutron.GROUPS, object.string("id"), call);
        found.ifPresent(group -> {
            object.set("name", group.name())
                    .set("description", Marking.visible(group.description()))
                    .set("tenant_id", group.tenantId())
                    .set("stateful", requireNonNullElse(group.stateful(), true));
            Tags.read(object, group.tags());
        });
        return found.isPresent();
    }

    @Override
    public void update(OpenStackSession session, Attributes prior, Attributes object, Call call) {
        Neutron neutron = Neutron.of(session.region(object));
        conform(
                neutron,
                neutron.require(Neutron.GROUPS, object.string("id"), call),
                prior.strings("tags"),
                object,
                call);
    }

    @Override
    public void delete(OpenStackSession session, Attributes object, Call call) {
        SecurityGroup.delete(Neutron.of(session.region(object)), object.string("id"), call);
    }

    @Override
    public void importId(OpenStackSession session, String id, Attributes object, Call call) {
        object.set("id", id);
        Neutron.of(session.region(object))
                .get(Neutron.GROUPS, id, call)
                .ifPresent(group -> object.setStrings("tags", group.tags()));
    }

    private static void conform(
            Neutron neutron, SecurityGroup group, List<String> earlierTags, Attributes object, Call call) {
        group.rename(neutron, object, call);
        object.findFlag("stateful")
                .filter(stateful -> !stateful.equals(requireNonNullElse(group.stateful(), true)))
                .ifPresent(stateful -> neutron.update(Neutron.GROUPS, group.id(), Map.of("stateful", stateful), call));
        Tags.update(
                neutron.api, Neutron.GROUPS.tags(group.id()), group.tags(), earlierTags, object.strings("tags"), call);
    }
}
