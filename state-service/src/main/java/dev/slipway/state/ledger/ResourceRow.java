package dev.slipway.state.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.state.database.Vault;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** An object in a stack's state. Its host keys go with it, so a replacement pins afresh. */
@Entity
@Table(name = "resources")
@IdClass(ResourceRow.Key.class)
public class ResourceRow {
    public record Key(String stack, String digest) {}

    static final String NO_KEYS = "{}";

    @Id
    String stack;

    @Id
    String digest;

    String address;
    byte[] content;
    String hostKeys;

    protected ResourceRow() {}

    ResourceRow(String stack, StoredResource resource, String hostKeys, Vault vault) {
        this.stack = stack;
        this.digest = digest(resource.address());
        this.address = resource.address();
        this.hostKeys = hostKeys;
        this.content = vault.seal(resource, context(stack, address));
    }

    /** Stands for the address in the key, since a {@code for_each} key can be too long for an index. */
    static String digest(String address) {
        return Digests.id(address);
    }

    public String address() {
        return address;
    }

    public StoredResource stored(Vault vault) {
        return vault.open(content, context(stack, address), StoredResource.class);
    }

    /** The change must keep the address. */
    void change(UnaryOperator<StoredResource> change, Vault vault) {
        content = vault.seal(change.apply(stored(vault)), context(stack, address));
    }

    /** Gives the address to another object. */
    void replace(StoredResource resource, String itsHostKeys, Vault vault) {
        content = vault.seal(resource, context(stack, address));
        hostKeys = itsHostKeys;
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
