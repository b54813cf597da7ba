package dev.slipway.state.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.crypto.Sealer;
import java.util.HexFormat;

/** Seals what the database stores, with keys that derive from one data key. */
public final class Vault {
    private final byte[] dataKey;
    private final byte[] namingKey;
    private final Sealer sealer;

    public Vault(byte[] dataKey) {
        this.dataKey = dataKey.clone();
        this.namingKey = derive("names");
        this.sealer = new Sealer(derive("storage"));
    }

    /** {@code context} names the row and column, so that a value cannot be moved to another. */
    public byte[] seal(Object value, String context) {
        return sealBytes(Json.bytes(value), context);
    }

    public <T> T open(byte[] sealed, String context, Class<T> type) {
        return Json.read(openBytes(sealed, context), type);
    }

    public byte[] sealBytes(byte[] content, String context) {
        return sealer.seal(content, context);
    }

    public byte[] openBytes(byte[] sealed, String context) {
        return sealer.open(sealed, context);
    }

    /** A content hash that is of no use for guessing the content. */
    public String name(byte[] content) {
        return HexFormat.of().formatHex(Digests.hmac(namingKey, content));
    }

    /** A key that every replica works out alike, and that says nothing about any other. */
    public byte[] derive(String purpose) {
        return Digests.hmac(dataKey, purpose.getBytes(UTF_8));
    }
}
