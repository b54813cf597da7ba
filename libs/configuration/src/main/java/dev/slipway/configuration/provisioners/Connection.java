package dev.slipway.configuration.provisioners;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a host, with the defaults applied. An empty string counts as unset, as in Terraform.
 *
 * @param host a name or an address, without brackets
 * @param displayHost the host, or a mask if it is sensitive
 * @param agent null if the configuration leaves it to the caller's environment
 */
public record Connection(
        String host,
        String displayHost,
        int port,
        String user,
        @Nullable String password,
        @Nullable String privateKey,
        @Nullable String privateKeyPassphrase,
        @Nullable String certificate,
        @Nullable String hostKey,
        @Nullable Boolean agent,
        @Nullable String agentIdentity,
        @Nullable String scriptPath,
        Duration timeout,
        boolean reuse) {
    /** The texts that are secret whether or not the configuration marks them. */
    public List<String> credentials() {
        return Stream.of(password, privateKey, privateKeyPassphrase)
                .filter(Objects::nonNull)
                .toList();
    }

    @Override
    public String toString() {
        return "Connection[" + displayHost + "]";
    }
}
