package dev.slipway.executor.openstack.networking;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudType;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.openstack.access.Launcher;
import dev.slipway.executor.openstack.access.OpenStackSession;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code openstack_networking_secgroup_rule_v2}. A group has no rule twice, so a rule is found by what it says. */
public final class SecurityGroupRuleType implements CloudType<OpenStackSession> {
    private static final List<String> RANGE = List.of("port_range_min", "port_range_max");

    /** Neutron stores the range of all ports as no range, so that is what an imported rule has. */
    @Override
    public void plan(@Nullable Attributes prior, Attributes planned, Set<String> replacing) {
        if (prior == null || !RANGE.containsAll(replacing) || !RANGE.stream().allMatch(planned::isKnown)) {
            return;
        }
        Attributes ranged = prior.copy();
        RANGE.forEach(name -> ranged.set(name, planned.get(name)));
        if (rule(ranged).matches(rule(prior))) {
            RANGE.forEach(name -> planned.set(name, prior.get(name)));
            replacing.clear();
        }
    }

    /** Notes an equal rule that is there already, which is someone else's. */
    @Override
    public String prepare(OpenStackSession session, Attributes object, Call call) {
        return rule(object)
                .find(Neutron.of(session.region(object)), Set.of(), call)
                .orElse("");
    }

    @Override
    public void launch(OpenStackSession session, Attributes object, Intent intent, Call call) {
        object.set("id", rule(object).launch(Neutron.of(session.region(object)), Set.of(intent.note()), call));
    }

    @Override
    public boolean find(OpenStackSession session, Attributes object, Intent intent, Call call) {
        Neutron neutron = Neutron.of(session.region(object));
        Optional<String> found =
                Launcher.search(intent.storedAt(), () -> rule(object).find(neutron, Set.of(intent.note()), call), call);
        found.ifPresent(id -> object.set("id", id));
        return found.isPresent();
    }

    @Override
    public boolean read(OpenStackSession session, Attributes object, Call call) {
        Optional<Rule> found = Neutron.of(session.region(object)).get(Neutron.RULES, object.string("id"), call);
        found.ifPresent(rule -> {
            // A rule never changes, and Neutron has its own spellings.
            if (!rule(object).matches(rule)) {
                object.set("protocol", rule.protocol())
                        .set("port_range_min", requireNonNullElse(rule.portRangeMin(), 0L))
                        .set("port_range_max", requireNonNullElse(rule.portRangeMax(), 0L))
                        .setUnknown("remote_ip_prefix");
            }
            object.set("remote_ip_prefix", object.findString("remote_ip_prefix").orElse(rule.remoteIpPrefix()))
                    .set("security_group_id", rule.securityGroupId())
                    .set("direction", rule.direction())
                    .set("ethertype", rule.ethertype())
                    .set("remote_group_id", rule.remoteGroupId())
                    .set("remote_address_group_id", rule.remoteAddressGroupId())
                    .set("description", rule.description())
                    .set("tenant_id", rule.tenantId());
        });
        return found.isPresent();
    }

    /** Only its timeouts can change. */
    @Override
    public void update(OpenStackSession session, Attributes prior, Attributes object, Call call) {}

    @Override
    public void delete(OpenStackSession session, Attributes object, Call call) {
        Neutron.of(session.region(object)).api.delete(Neutron.RULES.one(object.string("id")), call);
    }

    private static Rule rule(Attributes object) {
        return new Rule(
                "",
                object.string("security_group_id"),
                object.string("direction"),
                object.string("ethertype"),
                object.string("protocol"),
                port(object, "port_range_min"),
                port(object, "port_range_max"),
                object.string("remote_ip_prefix"),
                object.string("remote_group_id"),
                object.string("remote_address_group_id"),
                object.string("description"),
                object.string("tenant_id"));
    }

    private static @Nullable Long port(Attributes object, String name) {
        return object.findNumber(name).filter(port -> port != 0).orElse(null);
    }
}
