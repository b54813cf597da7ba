package dev.slipway.executor.vsphere.machine;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.vsphere.soap.Ref;
import dev.slipway.executor.vsphere.soap.Xml;
import dev.slipway.executor.vsphere.vcenter.Inventory;
import dev.slipway.executor.vsphere.vcenter.Names;
import dev.slipway.executor.vsphere.vcenter.Vcenter;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A virtual machine or a template, as vCenter reported it at one moment. */
record Machine(Ref ref, Xml properties) {
    /** A key of {@code extraConfig} that a clone has from its birth until it is set up. */
    static final String UNFINISHED = "slipway.unfinished";

    static Ref ref(String id) {
        return new Ref("VirtualMachine", id);
    }

    static Optional<Machine> at(Vcenter vcenter, Ref ref, Call call) {
        return vcenter.collector()
                .find(
                        ref,
                        call,
                        "config",
                        "guest",
                        "runtime",
                        "resourcePool",
                        "parent",
                        "datastore",
                        "network",
                        "recentTask",
                        "snapshot.currentSnapshot")
                .map(properties -> new Machine(ref, properties));
    }

    static Optional<Machine> withUuid(Vcenter vcenter, String uuid, Call call) {
        return vcenter.inventory().machine(uuid, false, call).flatMap(ref -> at(vcenter, ref, call));
    }

    /** The id of the managed object goes first: it can be read in a batch, and a backup's replica may share the UUID. */
    static Optional<Machine> of(Vcenter vcenter, Attributes object, Call call) {
        return object.findString("moid")
                .flatMap(id -> at(vcenter, ref(id), call))
                .filter(machine ->
                        !machine.properties.has("config") || machine.uuid().equalsIgnoreCase(object.string("id")))
                .or(() -> withUuid(vcenter, object.string("id"), call));
    }

    Xml config() {
        return properties
                .find("config")
                .orElseThrow(() -> new ProviderException(
                        "machine_unavailable",
                        "vCenter cannot read the configuration of " + ref + ", which is "
                                + properties.text("runtime.connectionState") + "."));
    }

    String name() {
        return properties
                .find("config.name")
                .map(name -> Names.unescape(name.text()))
                .orElse(ref.id());
    }

    String uuid() {
        return config().text("uuid");
    }

    String powerState() {
        return properties.text("runtime.powerState");
    }

    boolean isOn() {
        return powerState().equals("poweredOn");
    }

    boolean isOff() {
        return powerState().equals("poweredOff");
    }

    boolean isTemplate() {
        return config().flag("template");
    }

    boolean hasPendingCustomization() {
        return !config().text("tools.pendingCustomization").isEmpty();
    }

    long hardwareVersion() {
        return Long.parseLong("0" + config().text("version").replaceAll("\\D", ""));
    }

    Guest guest() {
        return new Guest(properties.child("guest"));
    }

    List<Xml> devices() {
        return properties.all("config.hardware.device");
    }

    DatastorePath vmx() {
        return DatastorePath.parse(config().text("files.vmPathName"));
    }

    /** The datastore of its configuration file. */
    Ref datastore(Inventory inventory, Call call) {
        List<Ref> all = properties.refs("datastore");
        return all.stream()
                .filter(one -> all.size() == 1 || Names.same(inventory.name(one, call), vmx().datastore()))
                .findFirst()
                .orElseThrow(() -> new ProviderException(
                        "not_found",
                        "This user cannot see the datastore " + vmx().datastore() + " of " + name() + "."));
    }

    /** A key with an empty value is one that has been removed. */
    Map<String, String> extraConfig() {
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        config().all("extraConfig").forEach(option -> options.put(option.text("key"), option.text("value")));
        options.values().removeIf(String::isEmpty);
        return options;
    }

    /** The value for {@link #UNFINISHED}. It names its machine, so that it means nothing in a copy. */
    static String unfinishedMark(String instanceUuid, Instant since) {
        return instanceUuid + " " + since.getEpochSecond();
    }

    /** When its cloning began, if it has not been set up yet. */
    Optional<Instant> unfinishedSince() {
        String[] mark = extraConfig().getOrDefault(UNFINISHED, "").split(" ", -1);
        return mark.length == 2
                        && mark[0].equalsIgnoreCase(config().text("instanceUuid"))
                        && mark[1].matches("\\d{1,12}")
                ? Optional.of(Instant.ofEpochSecond(Long.parseLong(mark[1])))
                : Optional.empty();
    }
}
