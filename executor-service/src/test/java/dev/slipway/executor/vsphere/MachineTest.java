package dev.slipway.executor.vsphere;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.vsphere.SettingsSchema;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.executor.vsphere.lab.Simulator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class MachineTest extends Bench {
    @Test
    void aCloneGetsItsHardwareAndIsChangedInPlace() {
        String common = NO_WAIT + cloneOf("debian", "") + """
                firmware                = "efi"
                efi_secure_boot_enabled = true
                scsi_type               = "lsilogic-sas"
                scsi_controller_count   = 2
                nvme_controller_count   = 1
                num_cores_per_socket    = 2
                cpu_hot_add_enabled     = true
                memory_hot_add_enabled  = true
                enable_disk_uuid        = true
                sync_time_with_host     = false
                cpu_share_level         = "custom"
                cpu_share_count         = 1234
                latency_sensitivity     = "low"
                annotation              = "<b> & \\"c\\"\\r\\n"
                """;
        String system = disk("system", 0, 3, "thin_provisioned = false\neagerly_scrub = true");
        String first = adapter("DC0_DVPG0", "");
        ResourceObject made = rig.create(
                MACHINE,
                placed("a/b 100%") + common + system + disk("logs", 7, 1, "") + disk("data", 15, 4, "") + first
                        + adapter(
                                "VM Network",
                                "adapter_type = \"e1000e\"\nuse_static_mac = true\nmac_address = \"00:50:56:00:00:0A\"")
                        + """
                        folder       = "/apps/web/"
                        num_cpus     = 2
                        extra_config = { "guestinfo.a" = "1", "guestinfo.b" = "2" }
                        """);
        Attributes machine = attributes(made);
        assertThat(vcenter.machines())
                .containsExactly(new Simulator.Machine(machine.string("id"), "poweredOn", "a%2fb 100%25"));
        assertThat(machine.blocks("disk"))
                .extracting(disk -> disk.string("device_address"))
                .containsExactly("scsi:0:0", "scsi:0:8", "scsi:1:0");
        assertThat(vcenter.requests(CLONE))
                .singleElement()
                .asString()
                .contains("<thinProvisioned>false</thinProvisioned><eagerlyScrub>true<");
        // The data source has no configuration to fall back on.
        Attributes seen = rig.data(MACHINE, "name = \"apps/web/a%2fb 100%25\"\nscsi_controller_scan_count = 2");
        for (String name : SettingsSchema.BLOCK.attributes().keySet()) {
            assertThat(seen.differs(machine, name)).as(name).isFalse();
        }
        assertThat(List.of(seen.number("num_cpus"), seen.number("memory"), seen.number("cpu_share_count")))
                .containsExactly(2L, 1024L, 1234L);
        assertThat(List.of(seen.string("firmware"), seen.string("scsi_type"), seen.string("annotation")))
                .containsExactly("efi", "lsilogic-sas", "<b> & \"c\"\r\n");
        assertThat(seen.blocks("disks")).extracting(disk -> disk.number("size")).containsExactly(3L, 1L, 4L);
        assertThat(seen.strings("network_interface_types")).containsExactly("vmxnet3", "e1000e");

        // It takes all this while it runs. The blocks change places, and the labels keep the disks apart.
        vcenter.guestReports("a%2fb 100%25", "web", "192.0.2.10", "192.0.2.1");
        String grown = placed("renamed") + common + disk("data", 15, 5, "") + system + disk("cache", 7, 2, "")
                + adapter("VM Network", "") + """
                memory                       = 2048
                extra_config                 = { "guestinfo.a" = "3" }
                extra_config_reboot_required = false
                """;
        ResourceObject changed = rig.apply(MACHINE, made, grown + "num_cpus = 4");
        assertThat(vcenter.methods())
                .doesNotContain("ShutdownGuest", "PowerOffVM_Task")
                .containsOnlyOnce("MoveIntoFolder_Task");
        List<Attributes> disks = attributes(changed).blocks("disk");
        assertThat(disks.getFirst().string("uuid"))
                .isEqualTo(machine.blocks("disk").getLast().string("uuid"));
        assertThat(disks.getLast().string("uuid"))
                .isNotEqualTo(machine.blocks("disk").get(1).string("uuid"));
        assertThat(vcenter.requests(RECONFIGURE).getLast())
                .containsOnlyOnce("<fileOperation>destroy<")
                .contains("<key>guestinfo.b</key><value xsi:type=\"xsd:string\"></value>");

        ResourceObject shrunk = rig.apply(MACHINE, changed, grown + "num_cpus = 2");
        assertThat(vcenter.methods())
                .containsSubsequence("ShutdownGuest", RECONFIGURE, "PowerOnVM_Task")
                .doesNotContain("PowerOffVM_Task")
                .containsOnlyOnce(CLONE);
        assertThat(attributes(shrunk).string("power_state")).isEqualTo("on");

        assertThat(failure(rig.tryPlan(MACHINE, shrunk, null, grown.replace("size = 5", "size = 4") + "num_cpus = 2")))
                .contains("\"data\" has 5 GiB, and cannot shrink");
        rig.delete(MACHINE, shrunk);
        assertThat(vcenter.machines()).isEmpty();
    }

    @Test
    void driftShowsAndIsUndoneWithoutLosingAStrangersDisk() {
        String body =
                machine("web", "", NO_WAIT + disk("disk0", 0, 2, "") + disk("kept", 5, 1, "keep_on_remove = true"));
        ResourceObject made = rig.create(MACHINE, body);
        vcenter.tamperWith("web");

        Attributes drifted = attributes(rig.plan(MACHINE, made, body).refreshed());
        assertThat(drifted.number("memory")).isEqualTo(512);
        assertThat(drifted.blocks("disk").getLast().string("label")).startsWith("orphaned_disk_");

        // A change that fails leaves it running, and one whose reply is lost is not made twice.
        vcenter.next(RECONFIGURE, Simulator.Fault.NO_SPACE);
        assertThat(failure(rig.change(MACHINE, made, body + "cpu_hot_add_enabled = true")
                        .run()
                        .getFirst()))
                .contains("could not reconfigure web", "Insufficient disk space");
        assertThat(vcenter.machines())
                .singleElement()
                .matches(machine -> machine.power().equals("poweredOn"));
        vcenter.next(RECONFIGURE, Simulator.Fault.LOSE);
        long before = count(RECONFIGURE, "");
        ResourceObject repaired = rig.apply(MACHINE, made, body);
        assertThat(count(RECONFIGURE, "")).isEqualTo(before + 1);
        assertThat(vcenter.requests(RECONFIGURE).getLast())
                .contains("<operation>remove</operation><device", "<memoryMB>1024<");

        vcenter.next("Destroy_Task", Simulator.Fault.LOSE);
        rig.delete(MACHINE, repaired);
        assertThat(vcenter.requests(RECONFIGURE).getLast())
                .containsOnlyOnce("<operation>remove</operation><device")
                .contains(attributes(made).blocks("disk").getLast().string("uuid"));
    }

    @Test
    void anImportedMachineNeedsNoChangeAndMigratesInPlace() {
        String hardware = NO_WAIT + adapter("DC0_DVPG0", "") + "folder = \"apps/web\"\n";
        ResourceObject made = rig.create(MACHINE, placed("web") + hardware + cloneOf("windows", "linked_clone = true"));
        assertThat(vcenter.requests(CLONE).getFirst())
                .contains("<diskMoveType>createNewChildDiskBacking<", "<snapshot type=\"VirtualMachineSnapshot\">");

        InstancePlan imported = rig.planImport(
                MACHINE,
                "/DC0/vm/apps/web/web",
                placed("web") + hardware.replace(NO_WAIT, "") + disk("disk0", 0, 2, ""));
        assertThat(imported.planned()).isEqualTo(imported.refreshed().attributes());
        assertThat(attributes(imported.refreshed()).string("id"))
                .isEqualTo(attributes(made).string("id"));
        assertThat(failure(rig.tryPlan(MACHINE, null, id("virtual_machine", "debian"), placed("web"))))
                .contains("is a template");

        // Its own label and a clone block are only recorded.
        String pool = id("resource_pool", "DC0_C0_RP1");
        String datastore = id("datastore", "LocalDS_1");
        String moved = "name = \"web\"\nresource_pool_id = \"" + pool + "\"\ndatastore_id = \"" + datastore + "\"\n"
                + hardware + disk("boot", 0, 2, "");
        ResourceObject migrated = rig.apply(MACHINE, imported.refreshed(), moved + cloneOf("windows", ""));
        Attributes disk = attributes(migrated).blocks("disk").getFirst();
        assertThat(List.of(disk.string("uuid"), disk.string("datastore_id")))
                .containsExactly(attributes(made).blocks("disk").getFirst().string("uuid"), datastore);
        assertThat(vcenter.methods()).containsOnlyOnce("RelocateVM_Task", "PowerOnVM_Task");

        assertThat(rig.plan(MACHINE, migrated, moved + cloneOf("debian", "")).requiresReplace())
                .containsExactly("clone");
        assertThat(rig.plan(MACHINE, migrated, moved + cloneOf("windows", "timeout = 60"))
                        .requiresReplace())
                .isEmpty();
        vcenter.delete("web");
        assertThat(rig.refresh(MACHINE, List.of(migrated))).containsOnlyNulls();
    }

    @Test
    void aDiskMovesToAnotherMachineAndAnAdapterGetsAFixedMac() {
        String system = NO_WAIT + disk("disk0", 0, 2, "");
        ResourceObject donor =
                rig.create(MACHINE, machine("donor", "", system + disk("data", 1, 3, "keep_on_remove = true")));
        ResourceObject made = rig.create(MACHINE, machine("web", "", system));
        Attributes data = attributes(donor).blocks("disk").getLast();
        rig.apply(MACHINE, donor, machine("donor", "", system));
        assertThat(count(RECONFIGURE, "<fileOperation>destroy<")).isZero();

        String attached =
                "disk {\nlabel = \"data\"\nunit_number = 1\nattach = true\ndatastore_id = \"%s\"\npath = \"%s\"\n}\n"
                        .formatted(data.string("datastore_id"), data.string("path"));
        ResourceObject changed = rig.apply(
                MACHINE,
                made,
                placed("web") + NO_WAIT + attached + "sata_controller_count = 1\n"
                        + disk("disk0", 2, 2, "controller_type = \"sata\"\ndisk_mode = \"independent_persistent\"")
                        + adapter("VM Network", "use_static_mac = true\nmac_address = \"00:50:56:00:00:01\""));

        assertThat(vcenter.requests(RECONFIGURE).getLast())
                .contains("] " + data.string("path") + "</fileName>")
                .doesNotContain("<fileOperation>");
        Attributes moved = attributes(changed).blocks("disk").getLast();
        assertThat(List.of(moved.string("uuid"), moved.string("device_address")))
                .containsExactly(attributes(made).blocks("disk").getFirst().string("uuid"), "sata:0:2");
        // No tools run, so there was no guest to ask.
        assertThat(vcenter.methods()).containsOnlyOnce("PowerOffVM_Task").doesNotContain("ShutdownGuest");
        rig.delete(MACHINE, changed);
        assertThat(vcenter.requests(RECONFIGURE).getLast())
                .contains("<operation>remove</operation><device", data.string("path"));
    }

    @Test
    void whatCannotWorkFailsBeforeAnythingIsCloned() {
        Map<String, String> reasons = Map.of(
                machine("web", "", "folder = \"apps/db\""),
                "no folder \"apps/db\"",
                machine("web", "", disk("disk0", 0, 1, "")),
                "at least the 2 GiB",
                machine("web", "linked_clone = true", disk("disk0", 0, 3, "")),
                "size = 2, thin_provisioned = true",
                machine("web", "", "vbs_enabled = true"),
                "vbs_enabled takes vCenter 6.7",
                machine("web", "", "datastore_id = \"datastore-0\""),
                "datastore-0",
                machine("web", "", "network_interface { network_id = \"network-0\" }"),
                "no Network with the id \"network-0\"",
                machine("web", "customization_spec { id = \"none\" }", ""),
                "no customisation specification \"none\"",
                machine("bell \\u0007", "", ""),
                "U+0007",
                placed("web") + "clone { template_uuid = \"none\" }",
                "no template or machine with the UUID \"none\"");

        reasons.forEach((body, reason) -> assertThat(
                        failure(rig.change(MACHINE, null, body).run().getFirst()))
                .contains(reason));

        assertThat(failure(rig.tryPlan(MACHINE, null, null, placed("web")))).contains("needs a clone block");
        assertThat(vcenter.methods()).doesNotContain(CLONE);
    }

    @Test
    void aMistakeInTheFileIsRefusedByName() {
        Map<String, String> reasons = Map.of(
                machine("web", "", "cdrom { client_device = true }"),
                "cdrom",
                machine("web", "", disk("a", 0, 2, "") + disk("b", 0, 2, "")),
                "Two scsi disks have the unit_number 0",
                machine("web", "", disk("a", 15, 2, "")),
                "scsi_controller_count of 2",
                machine("web", "", disk("a", 0, 2, "eagerly_scrub = true")),
                "thin_provisioned = false",
                machine("web", "", "num_cpus = 3\nnum_cores_per_socket = 2"),
                "multiple of num_cores_per_socket",
                machine("web", "", "ignored_guest_ips = [\"example.test\"]"),
                "addresses and CIDR ranges",
                machine("web", LINUX.replace("192.0.2.10", "192.0.2.300"), ""),
                "must be an IPv4 address",
                machine("web", LINUX.replace("\"web\"", "\"web_1\""), ""),
                "letters, digits and hyphens",
                placed("web") + cloneOf("debian", LINUX),
                "the machine only 0");

        reasons.forEach((body, reason) ->
                assertThatThrownBy(() -> rig.plan(MACHINE, null, body)).hasMessageContaining(reason));
    }
}
