package dev.slipway.cli.start;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import dev.slipway.configuration.tasks.file.Registration;
import dev.slipway.configuration.tasks.file.SyncConfiguration;
import dev.slipway.contracts.consul.ConsulClient;
import dev.slipway.contracts.consul.ConsulException;
import dev.slipway.contracts.tasks.ConsulAccess;
import java.io.Closeable;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The daemon as a service in Consul, from its start until it is closed. No task waits for that, or depends on it. */
final class SelfRegistration implements Closeable {
    private static final long FIRST_PAUSE_MILLIS = 250;
    private static final long LONGEST_PAUSE_MILLIS = 30_000;
    private static final long PATIENCE_MILLIS = 10_000;

    @JsonNaming(PropertyNamingStrategies.UpperCamelCaseStrategy.class)
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    private record Service(
            @JsonProperty("ID") String id,
            String name,
            List<String> tags,
            @Nullable String address,
            int port,
            @Nullable String namespace,
            List<Check> checks) {}

    @JsonNaming(PropertyNamingStrategies.UpperCamelCaseStrategy.class)
    private record Check(
            @JsonProperty("CheckID") String id,
            String name,
            @JsonProperty("HTTP") String http,
            String method,
            String interval,
            String timeout,
            @JsonProperty("TLSSkipVerify") boolean skipVerify,
            String status,
            String deregisterCriticalServiceAfter) {}

    private final ConsulAccess access;
    private final Service service;
    private final Log log;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread thread = Thread.ofVirtual().name("registration").unstarted(this::run);

    private SelfRegistration(ConsulAccess access, Service service, Log log) {
        this.access = access;
        this.service = service;
        this.log = log;
    }

    /** {@code api} is where the daemon's clients are served. */
    static Closeable begin(SyncConfiguration configuration, URI api, Log log) {
        if (configuration.registration().isEmpty()) {
            return () -> {};
        }
        SelfRegistration registration = new SelfRegistration(
                configuration.consul(),
                service(configuration.id(), configuration.registration().get(), api),
                log);
        registration.thread.start();
        return registration;
    }

    @Override
    public void close() {
        closed.countDown();
        try {
            thread.join(PATIENCE_MILLIS);
            // Its request then fails, with a warning.
            thread.interrupt();
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static Service service(String id, Registration wanted, URI api) {
        String health =
                requireNonNullElse(wanted.checkAddress(), api).toString().replaceFirst("/+$", "") + "/v1/health";
        Check check =
                new Check(id + "-health", "CTS Health Status", health, "GET", "10s", "2s", true, "critical", "30m");
        // With no address, Consul takes that of its own node.
        String elsewhere = "localhost".equals(api.getHost()) ? null : api.getHost();
        return new Service(
                id,
                wanted.serviceName(),
                List.of("cts"),
                wanted.address() != null ? wanted.address() : elsewhere,
                Relay.port(api),
                wanted.namespace(),
                wanted.check() ? List.of(check) : List.of());
    }

    private void run() {
        try (ConsulClient consul = new ConsulClient(access)) {
            if (register(consul)) {
                closed.await();
                deregister(consul);
            }
        } catch (ConsulException e) {
            log.warn("going on without registering in Consul", Log.error(e));
        } catch (InterruptedException givenUp) {
            // The process is ending.
        }
    }

    /** False, if the daemon has ended first. */
    private boolean register(ConsulClient consul) throws InterruptedException {
        long pause = FIRST_PAUSE_MILLIS;
        while (true) {
            try {
                consul.put("/v1/agent/service/register", service);
                log.info(
                        "registered in Consul",
                        Log.field("service_name", service.name()),
                        Log.field("id", service.id()));
                return true;
            } catch (ConsulException e) {
                if (!e.passing()) {
                    throw e;
                }
                if (pause == FIRST_PAUSE_MILLIS) {
                    log.warn("not yet registered in Consul", Log.error(e));
                }
            }
            if (closed.await(pause, TimeUnit.MILLISECONDS)) {
                return false;
            }
            pause = Math.min(pause * 2, LONGEST_PAUSE_MILLIS);
        }
    }

    private void deregister(ConsulClient consul) {
        String namespace = service.namespace();
        try {
            consul.put(
                    "/v1/agent/service/deregister/" + ConsulClient.escape(service.id())
                            + (namespace == null ? "" : "?ns=" + ConsulClient.escape(namespace)),
                    Map.of());
            log.info("deregistered from Consul", Log.field("id", service.id()));
        } catch (ConsulException e) {
            log.warn("could not deregister from Consul", Log.field("id", service.id()), Log.error(e));
        }
    }
}
