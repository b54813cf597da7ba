package dev.slipway.executor.ssh.login;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.sshd.client.ClientBuilder;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSessionImpl;
import org.apache.sshd.client.session.SessionFactory;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.global.KeepAliveHandler;
import org.apache.sshd.common.io.IoSession;
import org.apache.sshd.common.io.nio2.Nio2ServiceFactoryFactory;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.core.CoreModuleProperties;

/** Sets up Apache MINA's client. Its defaults would read the executor's own ~/.ssh, and accept any host. */
final class Clients {
    /** The most output that waits in memory for one step. */
    private static final long WINDOW = 1 << 19;

    private Clients() {}

    static SshClient start(Duration keepAlive) {
        SshClient client = ClientBuilder.builder()
                .hostConfigEntryResolver(HostConfigEntryResolver.EMPTY)
                .serverKeyVerifier(
                        (session, address, key) -> Handshake.of(session).verify(key))
                .globalRequestHandlers(List.of(KeepAliveHandler.INSTANCE))
                .channelFactories(List.of(ForwardedAgent.FACTORY))
                .build();
        client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
        client.setIoServiceFactoryFactory(new Nio2ServiceFactoryFactory());
        // Both ends do these fastest: the post-quantum default costs half as much again, and AES runs in hardware.
        client.setKeyExchangeFactories(preferring("curve25519", client.getKeyExchangeFactories()));
        client.setCipherFactories(preferring("-gcm@", client.getCipherFactories()).stream()
                .map(BulkGcm::replacing)
                .toList());
        client.setSessionFactory(new SessionFactory(client) {
            @Override
            protected ClientSessionImpl doCreateSession(IoSession transport) throws Exception {
                return new HostSession(getClient(), transport);
            }
        });
        CoreModuleProperties.ABORT_ON_INVALID_CERTIFICATE.set(client, true);
        CoreModuleProperties.TCP_NODELAY.set(client, true);
        CoreModuleProperties.WINDOW_SIZE.set(client, WINDOW);
        CoreModuleProperties.IDLE_TIMEOUT.set(client, Duration.ZERO);
        CoreModuleProperties.NIO2_READ_TIMEOUT.set(client, Duration.ZERO);
        CoreModuleProperties.REQUEST_EXEC_REPLY.set(client, true);
        CoreModuleProperties.HEARTBEAT_INTERVAL.set(client, keepAlive);
        CoreModuleProperties.HEARTBEAT_REQUEST.set(client, "keepalive@openssh.com");
        // Any positive number asks for replies. The pool judges the silence.
        CoreModuleProperties.HEARTBEAT_NO_REPLY_MAX.set(client, Integer.MAX_VALUE);
        client.start();
        return client;
    }

    private static <T extends NamedResource> List<T> preferring(String part, List<T> all) {
        List<T> sorted = new ArrayList<>(all);
        sorted.sort(Comparator.comparing(each -> !each.getName().contains(part)));
        return sorted;
    }
}
