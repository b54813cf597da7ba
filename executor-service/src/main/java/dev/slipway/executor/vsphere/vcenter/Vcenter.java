package dev.slipway.executor.vsphere.vcenter;

import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Session;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.vsphere.soap.Connection;
import dev.slipway.executor.vsphere.soap.Xml;
import java.time.Instant;

/** A session with one vCenter. */
public final class Vcenter implements Session {
    private final Connection connection;
    private final Collector collector;
    private final Inventory inventory;
    private final Tasks tasks;
    private final CustomizationEvents events;

    public Vcenter(Connection connection) {
        this.connection = connection;
        this.collector = new Collector(connection);
        this.inventory = new Inventory(connection, collector);
        this.tasks = new Tasks(connection, collector);
        this.events = new CustomizationEvents(connection);
    }

    public Connection connection() {
        return connection;
    }

    public Collector collector() {
        return collector;
    }

    public Inventory inventory() {
        return inventory;
    }

    public Tasks tasks() {
        return tasks;
    }

    public CustomizationEvents events() {
        return events;
    }

    /** The time by the clock that stamps tasks and events. */
    public Instant now(Call call) {
        return connection
                .ask(Xml.method("CurrentTime", Connection.SERVICE), call)
                .time("returnval");
    }

    /** Fails on an older vCenter. {@code feature} is what the user asked for. */
    public void require(String version, String feature) {
        if (!connection.isAtLeast(version)) {
            throw new ProviderException(
                    "old_vcenter",
                    feature + " takes vCenter " + version + " or later, and this is " + connection.version() + ".");
        }
    }

    @Override
    public String account() {
        return "vCenter " + connection.content().text("about.instanceUuid");
    }

    @Override
    public void close() {
        connection.close();
    }
}
