package dev.slipway.executor.openstack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.openstack.OpenStackSchemas;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.cloud.CloudRig;
import dev.slipway.executor.openstack.lab.OpenStackLab;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a project of its own in the real OpenStack, and a rig that is logged in to it as an ordinary user. */
@Tag("slow")
abstract class OnOpenStack {
    static final String INSTANCE = OpenStackSchemas.INSTANCE;
    static final String GROUP = "openstack_networking_secgroup_v2";
    static final String SERVER_GROUP = "openstack_compute_servergroup_v2";
    static final String KEY_PAIR = "openstack_compute_keypair_v2";
    static final String RULE = "openstack_networking_secgroup_rule_v2";
    static final String PUBLIC_KEY =
            "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJ3pVrCkRqnJ0b3XQFJ0u3kM0m1sYwq0o7mJ9Qe5oP1x test";
    static final String PLAIN = "name = \"plain\"\nimage_name = \"debian\"\nflavor_name = \"tiny\"\n";

    @TempDir
    Path directory;

    OpenStackLab cloud;
    OpenStackLab.Project project;
    CloudRig rig;

    @BeforeEach
    void logIn() {
        cloud = OpenStackLab.shared();
        project = cloud.newProject();
        rig = new CloudRig(directory, project.environment());
    }

    @AfterEach
    void close() {
        if (rig != null) {
            rig.close();
        }
    }

    static Attributes of(String type, ResourceObject object) {
        return CloudRig.attributes(type, object);
    }

    static String id(String type, ResourceObject object) {
        return of(type, object).string("id");
    }

    /** The error of a creation that must fail and leave nothing. */
    String refusal(String type, String body) {
        StepResult result = rig.change(type, null, body).run().getFirst();
        assertThat(result.status()).as("the result %s", result).isEqualTo(StepStatus.FAILED);
        assertThat(result.object()).isNull();
        return result.error().message();
    }

    void assertImports(String type, ResourceObject object, String body) {
        InstancePlan plan = rig.planImport(type, id(type, object), body);
        assertThat(plan.requiresReplace()).isEmpty();
        assertThat(plan.planned())
                .as("the plan after an import")
                .isEqualTo(plan.refreshed().attributes());
    }

    String network(String name, String cidr) {
        String id = project.send("POST", "network", "/networks", "{'network': {'name': '%s'}}", name)
                .at("/network/id")
                .asText();
        project.send(
                "POST",
                "network",
                "/subnets",
                "{'subnet': {'network_id': '%s', 'cidr': '%s', 'ip_version': 4, 'enable_dhcp': false}}",
                id,
                cidr);
        return id;
    }

    JsonNode port() {
        String lab = project.get("network", "/networks?name=lab")
                .at("/networks/0/id")
                .asText();
        return project.send("POST", "network", "/ports", "{'port': {'network_id': '%s'}}", lab)
                .path("port");
    }
}
