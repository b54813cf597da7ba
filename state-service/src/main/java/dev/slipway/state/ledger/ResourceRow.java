package dev.slipway.state.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.state.database.Vault;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.util.Map;
import java.util.TreeMap;

/** A resource instance in a stack's state. Its host keys go with it, so a replacement pins afresh. */
@Entity
@Table(name = "resources")
@IdClass(ResourceRow.Key.class)
public class ResourceRow {
    public record Key(String stack, String digest) {}

    @Id
    String stack;

    @Id
    String digest;

    String address;

    String origin;
    byte[] object;
    boolean tainted;
    String hostKeys;

    protected ResourceRow() {}

    ResourceRow(String stack, String address, ResourceOrigin origin, ResourceObject object, Vault vault) {
        this.stack = stack;
        this.digest = digest(address);
        this.address = address;
        this.hostKeys = "{}";
        this.origin = Json.text(origin);
        this.object = vault.seal(object, context(stack, address));
    }

    /** Stands for the address in the key, since a {@code for_each} key can be too long for an index. */
    static String digest(String address) {
        return Digests.id(address);
    }

    public String address() {
        return address;
    }

    public StoredResource stored(Vault vault) {
        return new StoredResource(
                address,
                Json.read(origin, ResourceOrigin.class),
                vault.open(object, context(stack, address), ResourceObject.class),
                tainted);
    }

    void update(ResourceOrigin newOrigin, ResourceObject newObject, Vault vault) {
        origin = Json.text(newOrigin);
        object = vault.seal(newObject, context(stack, address));
    }

    /** A row for the same instance at another address. */
    ResourceRow movedTo(String newAddress, Vault vault) {
        StoredResource stored = stored(vault);
        ResourceRow moved = new ResourceRow(stack, newAddress, stored.origin(), stored.object(), vault);
        moved.tainted = tainted;
        moved.hostKeys = hostKeys;
        return moved;
    }

    Map<String, String> pinnedKeys() {
        return Json.read(hostKeys.getBytes(UTF_8), new TypeReference<TreeMap<String, String>>() {});
    }

    /** The first key stays. */
    void pin(HostIdentity host) {
        Map<String, String> keys = pinnedKeys();
        keys.putIfAbsent(host.endpoint(), host.hostKey());
        hostKeys = Json.text(keys);
    }

    private static String context(String stack, String address) {
        return "resource/" + stack + "/" + address;
    }
}
