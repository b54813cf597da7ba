package dev.slipway.executor.vsphere;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.vsphere.VsphereSchemas;
import dev.slipway.executor.cloud.CloudRig;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.vsphere.lab.Simulator;
import dev.slipway.executor.workplace.Surroundings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class LookupTest extends Bench {
    @Test
    void theDataSourcesFindWhatTheyName() {
        Attributes datacenter = rig.data("vsphere_datacenter", "");
        assertThat(datacenter.strings("virtual_machines")).containsExactlyInAnyOrder("debian", "windows");
        String within = "\ndatacenter_id = \"" + datacenter.string("id") + "\"";
        assertThat(rig.data("vsphere_datacenter", "name = \"/DC0\"").string("id"))
                .isEqualTo(datacenter.string("id"));

        String root = rig.data("vsphere_compute_cluster", "name = \"DC0_C0\"" + within)
                .string("resource_pool_id");
        assertThat(rig.data("vsphere_resource_pool", "name = \"*_C0/Resources\"" + within)
                        .string("id"))
                .isEqualTo(root);
        assertThat(rig.data(
                                "vsphere_resource_pool",
                                "name = \"DC0_C0_RP1\"\nparent_resource_pool_id = \"" + root + "\"")
                        .string("id"))
                .isEqualTo(rig.data("vsphere_resource_pool", "name = \"/DC0/host/DC0_C0/Resources/DC0_C0_RP1\"")
                        .string("id"))
                .isNotEqualTo(root);
        assertThat(rig.data("vsphere_datastore", "name = \"LocalDS_1\"" + within)
                        .entries("stats")
                        .get("capacity"))
                .matches("[1-9]\\d+");
        Attributes group = rig.data("vsphere_network", "name = \"DC0_DVPG0\"" + within);
        assertThat(group.string("type")).isEqualTo("DistributedVirtualPortgroup");

        Attributes template = rig.data(MACHINE, "name = \"debian\"\nfolder = \"templates\"" + within);
        assertThat(List.of(template.string("guest_id"), template.string("scsi_type"), template.string("firmware")))
                .containsExactly("debian9_64Guest", "pvscsi", "bios");
        assertThat(template.strings("network_interface_types")).containsExactly("e1000");
        assertThat(template.blocks("network_interfaces").getFirst().string("network_id"))
                .isEqualTo(group.string("id"));
        assertThat(template.blocks("disks"))
                .singleElement()
                .matches(disk -> disk.number("size") == 2 && disk.flag("thin_provisioned"));
        assertThat(rig.data(MACHINE, "uuid = \"" + template.string("id") + "\"").string("name"))
                .isEqualTo("debian");
        assertThat(vcenter.methods()).contains("ContinueRetrievePropertiesEx").containsOnlyOnce("Login");
    }

    @Test
    void aNameThatFitsNothingOrSeveralIsRefused() {
        assertThat(failure(rig.tryData("vsphere_resource_pool", "name = \"Resources\"")))
                .contains("any of 2", "DC0_C0/Resources", "DC0_H0/Resources");
        assertThat(failure(rig.tryData("vsphere_datastore", "name = \"<a> & b\"")))
                .contains("no datastore \"<a> & b\"");
        assertThat(failure(
                        rig.tryData("vsphere_network", "name = \"DC0_DVPG0\"\nfilter { network_type = \"Network\" }")))
                .contains("no network");
        assertThat(failure(rig.tryData(
                        "vsphere_network", "name = \"DC0_DVPG0\"\ndistributed_virtual_switch_uuid = \"other\"")))
                .contains("no network");
        assertThat(failure(rig.tryData(MACHINE, "moid = \"vm-9999\""))).contains("no virtual machine \"vm-9999\"");
    }

    @Test
    void aSessionThatHasExpiredIsRenewedAndPassingFaultsAreRetried() {
        String id = rig.data(MACHINE, "name = \"debian\"").string("moid");

        // The collector reports the expiry for each property, and the search index as a fault.
        vcenter.expireSessions();
        assertThat(rig.data(MACHINE, "moid = \"" + id + "\"").string("name")).isEqualTo("debian");
        vcenter.expireSessions();
        vcenter.next("RetrievePropertiesEx", Simulator.Fault.UNAVAILABLE)
                .next("RetrievePropertiesEx", Simulator.Fault.LOSE)
                .next("FindByInventoryPath", Simulator.Fault.ENTITY);
        assertThat(rig.data(MACHINE, "name = \"/DC0/vm/templates/debian\"").string("moid"))
                .isEqualTo(id);

        assertThat(vcenter.requests("Login")).hasSize(3);
    }

    @Test
    void theProviderBlockOutranksTheVariablesAndABadLoginIsNamed() {
        rig.provider("provider \"vsphere\" { password = \"mistaken\" }");
        assertThat(failure(rig.tryData("vsphere_datacenter", "")))
                .contains("InvalidLogin")
                .doesNotContain("mistaken");
        assertThat(vcenter.requests("Login")).hasSize(1);

        rig.provider("provider \"vsphere\" { vsphere_server = \"user:hunter2@host\" }");
        assertThat(failure(rig.tryData("vsphere_datacenter", "")))
                .contains("vsphere_server must be a host name")
                .doesNotContain("hunter2");
    }

    @Test
    void aCertificateIsVerifiedUnlessTheFileSaysOtherwise() {
        Map<String, String> variables = new HashMap<>(vcenter.environment());
        variables.remove("SSL_CERT_FILE");
        try (CloudRig wary = new CloudRig(directory, variables)) {
            assertThat(failure(wary.tryData("vsphere_datacenter", "")))
                    .contains("is not trusted", "allow_unverified_ssl");
            assertThat(vcenter.methods()).isEmpty();

            wary.provider("provider \"vsphere\" { allow_unverified_ssl = true }");
            assertThat(wary.data("vsphere_datacenter", "").string("id")).startsWith("datacenter-");
        }

        variables.put("SSL_CERT_FILE", "missing.pem");
        variables.put("VSPHERE_ALLOW_UNVERIFIED_SSL", "true");
        try (CloudRig trusting = new CloudRig(directory, variables)) {
            assertThat(trusting.data("vsphere_datacenter", "").string("id")).startsWith("datacenter-");

            trusting.provider("provider \"vsphere\" { allow_unverified_ssl = false }");
            assertThat(failure(trusting.tryData("vsphere_datacenter", ""))).contains("SSL_CERT_FILE", "missing.pem");
        }
    }

    @Test
    void anOperatorsPasswordGoesOnlyToTheOperatorsServer() throws FailureException {
        Surroundings operators = new Surroundings(vcenter.environment(), directory, directory, false);
        Attributes block = new Attributes(VsphereSchemas.ALL.arguments().type());

        assertThat(Access.of(block.set("vsphere_server", "https://" + vcenter.server() + "/sdk"), operators)
                        .password())
                .isEqualTo(Simulator.PASSWORD);
        assertThatThrownBy(() -> Access.of(
                        block.set("vsphere_server", "other.example.test").set("user", "me"), operators))
                .hasMessageContaining("only for the server in its VSPHERE_SERVER");
        assertThat(Access.of(block.set("password", "mine"), operators).password())
                .isEqualTo("mine");
    }
}
