package dev.slipway.executor.openstack.compute;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.openstack.access.Reply;
import dev.slipway.executor.provider.ProviderException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** One operation's dealings with one server. */
final class Machine {
    static final String GONE = "object_gone";

    private final Servers servers;
    private final String id;
    private final String name;
    private final Call call;
    private String condition = "being looked for";

    Machine(Servers servers, String id, String name, Call call) {
        this.servers = servers;
        this.id = id;
        this.name = name;
        this.call = call;
    }

    Optional<Servers.Sighting> sight() {
        Optional<Servers.Sighting> sighting = servers.sight(id, name, call);
        sighting.ifPresent(seen -> condition = seen.server().condition());
        return sighting;
    }

    /** Waits until Nova has nothing under way for the server, and deletes any duplicate that shows meanwhile. */
    Server settle() {
        return await(server -> !server.isBusy() || server.is(Server.ERROR));
    }

    Server await(Predicate<Server> ready) {
        return call.await(this::subject, () -> {
            Servers.Sighting sighting = sight().orElseThrow(() ->
                    new ProviderException(GONE, "The server " + id + " has been deleted by someone else."));
            removeDuplicates(sighting.duplicates());
            return Optional.of(sighting.server()).filter(ready);
        });
    }

    /** Has Nova carry out an action, and waits for that. {@code aim} completes "did not". */
    Server act(String action, Object arguments, Predicate<Server> done, String aim) {
        try {
            servers.nova.post(Servers.route(id, "action"), Map.of(action, arguments), call);
        } catch (ProviderException e) {
            // A repeat of a request whose reply was lost is refused.
            if (!Reply.is(e, 400, 404, 409) || !done.test(settle())) {
                throw e;
            }
        }
        Server server = settle();
        if (!done.test(server)) {
            throw new ProviderException(
                    "openstack_action",
                    "Nova did not " + aim + ", and the server " + id + " is " + server.condition() + ". "
                            + (server.is(Server.ERROR)
                                    ? server.reason()
                                    : "Its events say why: openstack server event list " + id));
        }
        return server;
    }

    void removeDuplicates(List<Server> duplicates) {
        for (Server duplicate : duplicates) {
            call.notice("Deleting " + duplicate.id() + ", a duplicate that an earlier request made.");
            new Machine(servers, duplicate.id(), duplicate.name(), call).delete(false);
        }
    }

    void delete(boolean force) {
        if (!force) {
            servers.nova.delete(Servers.route(id), call);
        } else {
            try {
                servers.nova.post(Servers.route(id, "action"), Map.of("forceDelete", NullNode.getInstance()), call);
            } catch (ProviderException e) {
                if (!Reply.is(e, 404)) {
                    throw e;
                }
            }
        }
        call.until(() -> "the deletion of " + subject(), () -> {
            Optional<Server> left = sight().map(Servers.Sighting::server);
            if (left.filter(server -> server.is(Server.ERROR) && !server.isBusy())
                    .isPresent()) {
                throw new ProviderException(
                        "openstack_action",
                        "Nova did not delete the server " + id + ": "
                                + left.orElseThrow().reason());
            }
            return left.isEmpty();
        });
    }

    private String subject() {
        return "the server " + id + ", which is " + condition;
    }
}
