package dev.slipway.systemtests.clouds;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.executor.openstack.lab.OpenStackLab;
import dev.slipway.executor.ssh.fleet.HostOptions;
import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.executor.ssh.fleet.SshHost;
import dev.slipway.systemtests.harness.Namespace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Stands in for the guests of a fake hypervisor: each active server gets an sshd at its IPv6 address, with its key pair's key. */
final class NovaGuests implements AutoCloseable {
    private final OpenStackLab.Project project;
    private final AutoCloseable route = Namespace.route(OpenStackLab.IPV6_RANGE);
    private final SshFleet fleet;
    private final Map<String, SshHost> hosts = new ConcurrentHashMap<>();
    private final ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor();
    private final Future<?> watching;

    /** The guests have the programs of that directory too. */
    NovaGuests(OpenStackLab.Project project, String user, Path programs) {
        this.project = project;
        this.fleet = SshFleet.on(
                22, HostOptions.ownAccounts().withUser(user).withPrograms(Path.of("/usr/bin:/bin:" + programs)));
        this.watching = watcher.scheduleWithFixedDelay(this::boot, 0, 5, TimeUnit.SECONDS);
    }

    /** By the servers' names. */
    Map<String, SshHost> hosts() {
        return Map.copyOf(hosts);
    }

    @Override
    public void close() throws Exception {
        try (route;
                fleet) {
            watcher.close();
            // It has ended by itself only if a guest could not be started.
            if (!watching.isCancelled()) {
                watching.get();
            }
        }
    }

    private void boot() {
        for (JsonNode server : servers()) {
            if (server.path("status").asText().equals("ACTIVE")) {
                hosts.computeIfAbsent(server.path("name").asText(), name -> {
                    SshHost host = fleet.add(server.path("addresses").findValuesAsText("addr").stream()
                            .filter(address -> address.contains(":"))
                            .findFirst()
                            .orElseThrow());
                    host.authorize(project.get(
                                    "compute",
                                    "/os-keypairs/" + server.path("key_name").asText())
                            .at("/keypair/public_key")
                            .asText());
                    return host;
                });
            }
        }
    }

    /** A server that is being deleted can spoil a listing. The next one comes soon. */
    private List<JsonNode> servers() {
        try {
            return project.servers();
        } catch (IllegalStateException refused) {
            return List.of();
        }
    }
}
