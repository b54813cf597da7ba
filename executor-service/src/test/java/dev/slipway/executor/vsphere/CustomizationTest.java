package dev.slipway.executor.vsphere;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.step.TestBatch;
import dev.slipway.executor.vsphere.lab.Simulator;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The simulator customises a guest in no time. Here it skips that, and the tests play the guest's part. */
final class CustomizationTest extends Bench {
    private static final String GUEST_POLL = "<pathSet>config.tools.pendingCustomization<";

    @Test
    void theAddressFromBeforeIsNeverGiven() {
        TestBatch batch = startedGuest(machine("web", LINUX, ""));

        vcenter.customization("web", "succeeded", "");
        awaitMore(3, "RetrievePropertiesEx", GUEST_POLL);
        assertThat(batch.results()).isEmpty();

        vcenter.guestReports("web", "web", "192.0.2.10", "192.0.2.1");
        Attributes machine = attributes(success(outcome(batch)));
        assertThat(machine.string("default_ip_address")).isEqualTo("192.0.2.10");
        assertThat(machine.strings("guest_ip_addresses")).containsExactly("192.0.2.10", "fe80::1");
        assertThat(vcenter.requests(CUSTOMISE))
                .singleElement()
                .asString()
                .contains("<subnetMask>255.255.255.0</subnetMask><gateway>192.0.2.1<");
    }

    @Test
    void norIsALeaseFromBefore() {
        TestBatch batch = startedGuest(machine("web", LINUX.replaceAll("ipv4_.*", ""), ""));
        awaitMore(2, "QueryEvents", "");

        vcenter.customization("web", "succeeded", "");
        awaitMore(2, "RetrievePropertiesEx", GUEST_POLL);
        assertThat(batch.results()).isEmpty();

        vcenter.guestReports("web", "web.example.test", "198.51.100.8", "198.51.100.1");
        assertThat(attributes(success(outcome(batch))).string("default_ip_address"))
                .isEqualTo("198.51.100.8");
    }

    @Test
    void aFailureHasTheGuestsReasonAndLeavesTheMachineTracked() {
        TestBatch batch = startedGuest(machine("web", LINUX, ""));

        vcenter.customization("web", "failed", "An error occurred while setting up network properties");

        StepResult result = outcome(batch);
        assertThat(failure(result))
                .contains("setting up network properties", "toolsDeployPkg.log", "VMware Tools are running");
        rig.delete(MACHINE, result.object());
    }

    @Test
    void aTimeoutReportsTheGuestTools() {
        vcenter.next(CUSTOMISE, Simulator.Fault.SKIP);
        TestBatch first = rig.change(MACHINE, null, machine("web", LINUX, ""));
        first.start();
        awaitMore(1, "RetrievePropertiesEx", GUEST_POLL);
        ResourceObject left = outcome(first.cancel()).object();

        // The limits of the waits are whole minutes. On a busy machine this one may run out before the wait begins.
        String hurried = machine("web", LINUX, "timeouts { update = \"1s\" }");
        await(
                "a timeout in the wait",
                () -> failure(rig.change(MACHINE, left, hurried).run().getFirst())
                        .matches(
                                "Timed out after 1s waiting for .*VMware Tools are not running \\(guestToolsNotRunning, toolsNotInstalled\\).*no address\\."));
    }

    @Test
    void windowsGetsItsIdentityAndBothKindsOfAddress() {
        ResourceObject made = rig.create(
                MACHINE,
                placed("win") + adapter("DC0_DVPG0", "") + adapter("VM Network", "")
                        + "wait_for_guest_net_routable = false\n" + cloneOf("windows", """
                customize {
                  windows_options {
                    computer_name         = "WIN-1"
                    admin_password        = "a<b"
                    join_domain           = "example.test"
                    domain_admin_user     = "joiner"
                    domain_admin_password = "c&d"
                    run_once_command_list = ["one", "two"]
                  }
                  network_interface {
                    ipv4_address    = "192.0.2.20"
                    ipv4_netmask    = 22
                    ipv6_address    = "2001:db8::20"
                    ipv6_netmask    = 64
                    dns_server_list = ["192.0.2.53"]
                    dns_domain      = "example.test"
                  }
                  ipv4_gateway    = "203.0.113.1"
                  ipv6_gateway    = "2001:db8::1"
                  dns_suffix_list = ["example.test"]
                }
                """));

        assertThat(attributes(made).string("default_ip_address")).isEqualTo("192.0.2.20");
        assertThat(attributes(made).get("clone").containsSensitive()).isTrue();
        assertThat(vcenter.requests(CUSTOMISE))
                .singleElement()
                .asString()
                .contains(
                        "<value>a&#60;b</value><plainText>true<",
                        "<timeZone>85<",
                        "<commandList>two<",
                        "<joinDomain>example.test<",
                        "<subnetMask>255.255.252.0<",
                        "<gateway>2001:db8::1<",
                        "<dnsServerList>192.0.2.53<",
                        "CustomizationDhcpIpGenerator")
                .doesNotContain("203.0.113.1");
    }

    @Test
    void guestsWithAStoredSpecificationAndAnAnswerFileAreWaitedForTogether() {
        vcenter.next(CUSTOMISE, Simulator.Fault.SKIP).next(CUSTOMISE, Simulator.Fault.SKIP);
        TestBatch stored =
                rig.change(MACHINE, null, machine("stored", "customization_spec { id = \"vcsim-linux\" }", NO_WAIT));
        TestBatch answered = rig.change(
                MACHINE, null, machine("answered", "customize { windows_sysprep_text = \"<unattend/>\" }", NO_WAIT));
        stored.start();
        answered.start();
        await("both are on", () -> count("PowerOnVM_Task", "") == 2);

        vcenter.customization("stored", "succeeded", "");
        success(outcome(stored));
        assertThat(answered.results()).isEmpty();
        vcenter.customization("answered", "succeeded", "");
        success(outcome(answered));

        assertThat(List.of(count(CUSTOMISE, "CustomizationLinuxPrep"), count(CUSTOMISE, "<value>&#60;unattend/&#62;<")))
                .containsOnly(1L);
    }

    /** Up to where the guest runs as the template did, and has begun its customisation. */
    private TestBatch startedGuest(String body) {
        vcenter.next(CUSTOMISE, Simulator.Fault.SKIP);
        TestBatch batch = rig.change(MACHINE, null, body);
        batch.start();
        await("it is on", () -> vcenter.methods().contains("PowerOnVM_Task"));
        vcenter.guestReports("web", "debian", "198.51.100.7", "198.51.100.1");
        vcenter.customization("web", "started", "");
        return batch;
    }
}
