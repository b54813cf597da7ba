package dev.slipway.executor.openstack.compute;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudType;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.openstack.access.Api;
import dev.slipway.executor.openstack.access.Launcher;
import dev.slipway.executor.openstack.access.OpenStackSession;
import dev.slipway.executor.openstack.access.Route;
import java.util.Map;
import java.util.Optional;

/** {@code openstack_compute_keypair_v2}. A user's key pairs have unique names. */
public final class KeyPairType implements CloudType<OpenStackSession> {
    private static final String TAKEN = "taken";

    private record KeyPair(String name, String publicKey, String privateKey, String fingerprint, String userId) {}

    /** Notes whether the name is someone else's already. Nova then refuses the launch, in its own words. */
    @Override
    public String prepare(OpenStackSession session, Attributes object, Call call) {
        return get(session, object, object.string("name"), call).isPresent() ? TAKEN : "";
    }

    @Override
    public void launch(OpenStackSession session, Attributes object, Intent intent, Call call) {
        KeyPair pair =
                Launcher.launch(() -> create(session, object, call), () -> made(session, object, intent, call), call);
        object.set("id", pair.name()).set("private_key", pair.privateKey());
    }

    @Override
    public boolean find(OpenStackSession session, Attributes object, Intent intent, Call call) {
        Optional<KeyPair> found = Launcher.search(intent.storedAt(), () -> made(session, object, intent, call), call);
        found.ifPresent(pair -> object.set("id", pair.name()));
        return found.isPresent();
    }

    /** Nova gives a private key only once. If that reply was lost, nobody can use the pair. */
    @Override
    public void finish(OpenStackSession session, Attributes object, Intent intent, Call call) {
        if (!object.has("public_key") && !object.has("private_key")) {
            call.notice("The generated private key was lost with its reply, so the pair is generated again.");
            delete(session, object, call);
            object.set("private_key", create(session, object, call).privateKey());
        }
    }

    @Override
    public boolean keepsUnfinished() {
        return false;
    }

    @Override
    public boolean read(OpenStackSession session, Attributes object, Call call) {
        Optional<KeyPair> found = get(session, object, object.string("id"), call);
        found.ifPresent(pair -> object.set("name", pair.name())
                .set("public_key", pair.publicKey())
                .set("fingerprint", pair.fingerprint()));
        return found.isPresent();
    }

    /** Every change takes a new pair. */
    @Override
    public void update(OpenStackSession session, Attributes prior, Attributes object, Call call) {}

    @Override
    public void delete(OpenStackSession session, Attributes object, Call call) {
        nova(session, object).delete(route(object, object.string("id")), call);
    }

    private static KeyPair create(OpenStackSession session, Attributes object, Call call) {
        KeyPair request =
                new KeyPair(object.string("name"), object.string("public_key"), "", "", object.string("user_id"));
        return nova(session, object)
                .create(Route.of("os-keypairs"), Map.of("keypair", request), call)
                .read("keypair", KeyPair.class);
    }

    private static Optional<KeyPair> made(OpenStackSession session, Attributes object, Intent intent, Call call) {
        return get(session, object, object.string("name"), call)
                .filter(pair -> !intent.note().equals(TAKEN))
                .filter(pair -> object.findString("public_key")
                        .orElse(pair.publicKey())
                        .strip()
                        .equals(pair.publicKey().strip()));
    }

    private static Optional<KeyPair> get(OpenStackSession session, Attributes object, String name, Call call) {
        return nova(session, object).find(route(object, name), call).map(reply -> reply.read("keypair", KeyPair.class));
    }

    private static Route route(Attributes object, String name) {
        return Route.of("os-keypairs", name).where("user_id", object.string("user_id"));
    }

    private static Api nova(OpenStackSession session, Attributes object) {
        Api nova = session.region(object).nova();
        return object.has("user_id") ? nova.at("2.10") : nova;
    }
}
