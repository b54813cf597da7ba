package dev.slipway.executor.openstack.networking;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.openstack.access.Launcher;
import dev.slipway.executor.openstack.access.OpenStackSession;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Creates objects whose names need not be unique. Neutron takes tags only afterwards, so the intent's token goes in the
 * description, which the type replaces with the user's once the id is stored.
 */
final class Marking<T> {
    private static final String PREFIX = Intent.TAG + "=";

    private final Neutron neutron;
    private final Neutron.Kind<T> kind;
    private final Attributes object;
    private final Intent intent;
    private final Call call;

    Marking(OpenStackSession session, Neutron.Kind<T> kind, Attributes object, Intent intent, Call call) {
        this.neutron = Neutron.of(session.region(object));
        this.kind = kind;
        this.object = object;
        this.intent = intent;
        this.call = call;
    }

    /** A description as the user sees it. */
    static String visible(String description) {
        return description.startsWith(PREFIX) ? "" : description;
    }

    /** {@code request} makes the body from the description. */
    void launch(Function<String, Object> request) {
        object.set(
                "id",
                Launcher.launch(
                        () -> kind.id().apply(neutron.create(kind, request.apply(mark()), call)),
                        () -> marked().findFirst(),
                        call));
    }

    boolean find() {
        Optional<String> found = Launcher.search(intent.storedAt(), () -> marked().findFirst(), call);
        found.ifPresent(id -> object.set("id", id));
        return found.isPresent();
    }

    /** Removes what another launch with this intent made, and gives the object as it is now. */
    T keepOne() {
        marked().filter(id -> !id.equals(object.string("id"))).forEach(id -> {
            call.notice("Deleting " + id + ", a duplicate that an earlier request made.");
            neutron.api.delete(kind.one(id), call);
        });
        return neutron.require(kind, object.string("id"), call);
    }

    /** The description is checked again, since Neutron ignores a filter that it does not know. */
    private Stream<String> marked() {
        return neutron.api.list(kind.all().where("description", mark()), kind.plural(), Marked.class, call).stream()
                .filter(found -> found.description().equals(mark()))
                .map(Marked::id);
    }

    private String mark() {
        return PREFIX + intent.token();
    }

    private record Marked(String id, String description) {}
}
