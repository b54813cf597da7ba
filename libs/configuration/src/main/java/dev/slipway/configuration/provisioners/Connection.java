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
        boolean reuse,
        boolean windows,
        @Nullable String sudoPassword,
        @Nullable Connection bastion,
        @Nullable Proxy proxy) {
    /** An HTTP proxy. */
    public record Proxy(
            boolean tls,
            String host,
            int port,
            @Nullable String user,
            @Nullable String password) {
        @Override
        public String toString() {
            return "Proxy";
        }
    }

    /** Stands for the machine, and for the user as whom the work is done there. */
    public String account(boolean sudo) {
        return (sudo ? "root" : user) + "@" + host + ":" + port + (bastion == null ? "" : " via " + bastion.host());
    }

    /** The texts that are secret whether or not the configuration marks them. */
    public List<String> credentials() {
        return Stream.concat(
                        Stream.of(
                                        password,
                                        privateKey,
                                        privateKeyPassphrase,
                                        sudoPassword,
                                        proxy == null ? null : proxy.password())
                                .filter(Objects::nonNull),
                        bastion == null ? Stream.empty() : bastion.credentials().stream())
                .toList();
    }

    @Override
    public String toString() {
        return "Connection[" + displayHost + "]";
    }
}
