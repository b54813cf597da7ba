package dev.slipway.executor.openstack.compute;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudType;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.openstack.access.Api;
import dev.slipway.executor.openstack.access.Launcher;
import dev.slipway.executor.openstack.access.OpenStackSession;
import dev.slipway.executor.openstack.access.Route;
import dev.slipway.executor.openstack.compute.ServerGroups.Group;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code openstack_compute_servergroup_v2}. A group can carry no mark, so it is found as a new, empty one of its name. */
public final class ServerGroupType implements CloudType<OpenStackSession> {
    /** Notes the groups that have the name already. */
    @Override
    public String prepare(OpenStackSession session, Attributes object, Call call) {
        return namesakes(ServerGroups.of(session.region(object)), object, call)
                .map(Group::id)
                .collect(Collectors.joining(" "));
    }

    @Override
    public void launch(OpenStackSession session, Attributes object, Intent intent, Call call) {
        ServerGroups groups = ServerGroups.of(session.region(object));
        String id = Launcher.launch(
                () -> create(groups.nova, object, call).id(), () -> claim(groups, object, intent, call), call);
        groups.claim(id, intent);
        object.set("id", id);
    }

    @Override
    public boolean find(OpenStackSession session, Attributes object, Intent intent, Call call) {
        ServerGroups groups = ServerGroups.of(session.region(object));
        Optional<String> found = Launcher.search(intent.storedAt(), () -> claim(groups, object, intent, call), call);
        found.ifPresent(id -> object.set("id", id));
        return found.isPresent();
    }

    @Override
    public boolean read(OpenStackSession session, Attributes object, Call call) {
        Optional<Group> found = ServerGroups.of(session.region(object)).get(object.string("id"), call);
        found.ifPresent(group -> object.set("name", group.name())
                .setStrings("policies", group.allPolicies())
                .setStrings("members", group.members())
                .setBlocks(
                        "rules",
                        Optional.ofNullable(group.rules()).map(ServerGroups.Rules::maxServerPerHost).stream()
                                .map(most -> object.newBlock("rules").set("max_server_per_host", most))
                                .toList()));
        return found.isPresent();
    }

    /** Every change takes a new group. */
    @Override
    public void update(OpenStackSession session, Attributes prior, Attributes object, Call call) {}

    @Override
    public void delete(OpenStackSession session, Attributes object, Call call) {
        session.region(object).nova().delete(Route.of("os-server-groups", object.string("id")), call);
    }

    private static Group create(Api nova, Attributes object, Call call) {
        String name = object.string("name");
        List<String> policies = object.strings("policies");
        Optional<Long> most = object.block("rules").flatMap(rules -> rules.findNumber("max_server_per_host"));
        Group request = most.isPresent()
                ? new Group("", name, policies.getFirst(), List.of(), new ServerGroups.Rules(most.get()), List.of())
                : new Group("", name, "", policies, null, List.of());
        Api api = most.isPresent()
                ? nova.at(ServerGroups.WITH_RULES)
                : policies.getFirst().startsWith("soft-") ? nova.at("2.15") : nova;
        return api.create(ServerGroups.ALL, Map.of("server_group", request), call)
                .read("server_group", Group.class);
    }

    private static Optional<String> claim(ServerGroups groups, Attributes object, Intent intent, Call call) {
        List<String> earlier = List.of(intent.note().split(" "));
        for (Group group : namesakes(groups, object, call).toList()) {
            if (group.members().isEmpty() && !earlier.contains(group.id()) && groups.claim(group.id(), intent)) {
                return Optional.of(group.id());
            }
        }
        return Optional.empty();
    }

    private static Stream<Group> namesakes(ServerGroups groups, Attributes object, Call call) {
        return groups.all(call).stream()
                .filter(group -> group.name().equals(object.string("name"))
                        && group.allPolicies().equals(object.strings("policies")));
    }
}
