package dev.slipway.executor.openstack.networking;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudType;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.openstack.access.OpenStackSession;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code openstack_compute_secgroup_v2}. Nova's calls for it are a deprecated proxy of Neutron's, so it uses those. */
public final class ComputeSecurityGroupType implements CloudType<OpenStackSession> {
    private static final String INGRESS = "ingress";
    private static final long ANY = -1;

    @Override
    public String prepare(OpenStackSession session, Attributes object, Call call) {
        session.region(object);
        return "";
    }

    @Override
    public void launch(OpenStackSession session, Attributes object, Intent intent, Call call) {
        new Marking<>(session, Neutron.GROUPS, object, intent, call)
                .launch(mark -> new SecurityGroup.Request(object.string("name"), mark, "", null));
    }

    @Override
    public boolean find(OpenStackSession session, Attributes object, Intent intent, Call call) {
        return new Marking<>(session, Neutron.GROUPS, object, intent, call).find();
    }

    @Override
    public void finish(OpenStackSession session, Attributes object, Intent intent, Call call) {
        SecurityGroup group = new Marking<>(session, Neutron.GROUPS, object, intent, call).keepOne();
        group.rename(Neutron.of(session.region(object)), object, call);
        if (object.has("rule")) {
            setRules(session, group, object, call);
        }
    }

    @Override
    public boolean read(OpenStackSession session, Attributes object, Call call) {
        Optional<SecurityGroup> found =
                Neutron.of(session.region(object)).get(Neutron.GROUPS, object.string("id"), call);
        found.ifPresent(group -> object.set("name", group.name())
                .set("description", Marking.visible(group.description()))
                .setBlocks(
                        "rule",
                        ingress(group).stream()
                                .flatMap(rule -> blocks(object, rule).stream())
                                .toList()));
        return found.isPresent();
    }

    @Override
    public void update(OpenStackSession session, Attributes prior, Attributes object, Call call) {
        Neutron neutron = Neutron.of(session.region(object));
        SecurityGroup group = neutron.require(Neutron.GROUPS, object.string("id"), call);
        group.rename(neutron, object, call);
        if (object.differs(prior, "rule")) {
            setRules(session, group, object, call);
        }
    }

    @Override
    public void delete(OpenStackSession session, Attributes object, Call call) {
        SecurityGroup.delete(Neutron.of(session.region(object)), object.string("id"), call);
    }

    /** The new rules come first, so that traffic which both admit is never cut. */
    private static void setRules(OpenStackSession session, SecurityGroup group, Attributes object, Call call) {
        Neutron neutron = Neutron.of(session.region(object));
        List<Rule> wanted = object.blocks("rule").stream()
                .map(block -> rule(group.id(), block))
                .toList();
        List<Rule> present = new ArrayList<>(ingress(group));
        for (Rule rule : wanted) {
            if (present.stream().noneMatch(rule::matches)) {
                rule.launch(neutron, Set.of(), call);
                present.add(rule);
            }
        }
        present.stream()
                .filter(rule -> wanted.stream().noneMatch(rule::matches))
                .forEach(rule -> neutron.api.delete(Neutron.RULES.one(rule.id()), call));
    }

    private static List<Rule> ingress(SecurityGroup group) {
        return group.securityGroupRules().stream()
                .filter(rule -> rule.direction().equals(INGRESS))
                .toList();
    }

    private static Rule rule(String group, Attributes block) {
        String remote = block.flag("self") ? group : block.string("from_group_id");
        String cidr = block.findString("cidr").orElse(remote.isEmpty() ? "0.0.0.0/0" : "");
        return new Rule(
                "",
                group,
                INGRESS,
                cidr.contains(":") ? "IPv6" : "IPv4",
                block.string("ip_protocol"),
                port(block, "from_port"),
                port(block, "to_port"),
                cidr,
                remote,
                "",
                "",
                "");
    }

    private static @Nullable Long port(Attributes block, String name) {
        return block.findNumber(name).filter(port -> port != ANY).orElse(null);
    }

    /** The blocks that stand for a rule, as the user wrote them, or else a new one. */
    private static List<Attributes> blocks(Attributes object, Rule rule) {
        List<Attributes> written = object.blocks("rule").stream()
                .filter(block -> rule(rule.securityGroupId(), block).matches(rule))
                .map(block -> block.set("id", rule.id()))
                .toList();
        if (!written.isEmpty()) {
            return written;
        }
        boolean self = rule.remoteGroupId().equals(rule.securityGroupId());
        boolean open = rule.remoteIpPrefix().isEmpty()
                && rule.remoteGroupId().isEmpty()
                && rule.remoteAddressGroupId().isEmpty();
        return List.of(object.newBlock("rule")
                .set("id", rule.id())
                .set("ip_protocol", rule.protocol())
                .set("from_port", requireNonNullElse(rule.portRangeMin(), rule.hasPorts() ? 1L : ANY))
                .set("to_port", requireNonNullElse(rule.portRangeMax(), rule.hasPorts() ? 65535L : ANY))
                .set("cidr", !open ? rule.remoteIpPrefix() : rule.ethertype().equals("IPv6") ? "::/0" : "0.0.0.0/0")
                .set("from_group_id", self ? "" : rule.remoteGroupId())
                .set("self", self));
    }
}
