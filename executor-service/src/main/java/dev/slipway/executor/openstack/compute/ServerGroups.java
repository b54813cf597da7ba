package dev.slipway.executor.openstack.compute;

import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.openstack.access.Api;
import dev.slipway.executor.openstack.access.Region;
import dev.slipway.executor.openstack.access.Route;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Nova's server groups. */
final class ServerGroups {
    static final Route ALL = Route.of("os-server-groups");
    /** From this version on a group has one {@code policy}, and {@code rules}. */
    static final String WITH_RULES = "2.64";

    record Rules(@Nullable Long maxServerPerHost) {}

    record Group(
            String id,
            String name,
            String policy,
            List<String> policies,
            @Nullable Rules rules,
            List<String> members) {
        List<String> allPolicies() {
            return policy.isEmpty() ? policies : List.of(policy);
        }
    }

    final Api nova;
    /** The intents' tokens, by the groups that this session has made or found for them. */
    private final Map<String, String> claims = new ConcurrentHashMap<>();

    private ServerGroups(Region region) {
        this.nova = region.nova();
    }

    static ServerGroups of(Region region) {
        return region.shared(ServerGroups.class, ServerGroups::new);
    }

    /** Whether the group is no other intent's, as one may be that has the same name. */
    boolean claim(String id, Intent intent) {
        return claims.computeIfAbsent(id, free -> intent.token()).equals(intent.token());
    }

    /** This list has no links, and the cloud chooses the size of a page. */
    List<Group> all(Call call) {
        Map<String, Group> all = new LinkedHashMap<>();
        for (int before = -1; all.size() > before; ) {
            before = all.size();
            nova.list(ALL.where("offset", String.valueOf(before)), "server_groups", Group.class, call)
                    .forEach(group -> all.put(group.id(), group));
        }
        return List.copyOf(all.values());
    }

    Optional<Group> get(String id, Call call) {
        return nova.preferring(WITH_RULES, api -> api.find(Route.of("os-server-groups", id), call))
                .map(reply -> reply.read("server_group", Group.class));
    }
}
