package dev.slipway.standalone.machine;

import dev.slipway.contracts.crypto.Sealer;
import java.util.HexFormat;

/** Makes passwords and tokens that need no quoting in a header, a URL or a JAAS entry. */
public final class Passwords {
    private Passwords() {}

    public static String generate() {
        return HexFormat.of().formatHex(Sealer.randomBytes(24));
    }
}
