package dev.slipway.executor.openstack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.openstack.OpenStackSchemas;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.executor.cloud.CloudRig;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TypesTest extends OnOpenStack {
    private static final String COMPUTE_GROUP = "openstack_compute_secgroup_v2";
    private static final String FLOATING_IP = OpenStackSchemas.FLOATING_IP;
    private static final String ASSOCIATION = OpenStackSchemas.ASSOCIATION;

    @Test
    void keyPairs() {
        String body = "name = \"my key\"\npublic_key = \"" + PUBLIC_KEY + "\\n\"";
        ResourceObject given = rig.create(KEY_PAIR, body);
        ResourceObject generated = rig.create(KEY_PAIR, "name = \"generated\"");

        assertThat(of(KEY_PAIR, given).string("fingerprint")).matches("[0-9a-f:]{47}");
        assertThat(of(KEY_PAIR, generated).string("private_key")).contains("PRIVATE KEY");
        assertThat(refusal(KEY_PAIR, body)).contains("already exists");
        assertThat(rig.plan(KEY_PAIR, given, body.replace(" test", " other")).requiresReplace())
                .containsExactly("public_key");
        assertImports(KEY_PAIR, given, body);
        rig.delete(KEY_PAIR, given);
        assertThat(project.get("compute", "/os-keypairs").findValuesAsText("name"))
                .containsExactly("generated");
    }

    @Test
    void serverGroups() {
        String limited = "name = \"a\"\npolicies = [\"anti-affinity\"]\nrules { max_server_per_host = 2 }";
        ResourceObject group = rig.create(SERVER_GROUP, limited);
        ResourceObject soft = rig.create(SERVER_GROUP, "name = \"a\"\npolicies = [\"soft-affinity\"]");

        assertThat(of(SERVER_GROUP, soft).strings("policies")).containsExactly("soft-affinity");
        assertThat(rig.plan(SERVER_GROUP, group, limited.replace("= 2", "= 3")).requiresReplace())
                .containsExactly("rules");
        assertImports(SERVER_GROUP, group, limited);
        rig.delete(SERVER_GROUP, group);
    }

    @Test
    void aComputeSecurityGroupOwnsItsIngressRules() {
        String other = id(GROUP, rig.create(GROUP, "name = \"other\""));
        String kept = rule("tcp", 22, 22, "cidr = \"FD00:0::/8\"")
                + rule("icmp", -1, -1, "cidr = \"::/0\"")
                + rule("udp", 1, 65535, "self = true");
        String first = "name = \"a\"\ndescription = \"first\"\n" + kept
                + rule("tcp", 80, 80, "from_group_id = \"" + other + "\"");
        ResourceObject group = rig.create(COMPUTE_GROUP, first);
        String id = id(COMPUTE_GROUP, group);
        assertThat(novaRules(id)).containsExactlyInAnyOrder("tcp 22", "ipv6-icmp -1", "udp 1", "tcp 80");

        project.send(
                "POST",
                "network",
                "/security-group-rules",
                "{'security_group_rule': {'security_group_id': '%s', 'direction': 'ingress'}}",
                id);
        assertThat(of(COMPUTE_GROUP, rig.plan(COMPUTE_GROUP, group, first).refreshed())
                        .blocks("rule"))
                .hasSize(5);
        String second = "name = \"b\"\ndescription = \"second\"\n" + kept + rule("icmp", 8, 0, "cidr = \"10.0.0.0/8\"");
        group = rig.apply(COMPUTE_GROUP, group, second);

        assertThat(novaRules(id)).containsExactlyInAnyOrder("tcp 22", "ipv6-icmp -1", "udp 1", "icmp 8");
        assertThat(project.get("network", "/security-groups/" + id)
                        .at("/security_group/description")
                        .asText())
                .isEqualTo("second");
        assertImports(COMPUTE_GROUP, group, second);
        rig.delete(COMPUTE_GROUP, group);
    }

    @Test
    void networkingSecurityGroupsAndRules() {
        ResourceObject group = rig.create(GROUP, "name = \"a\"\ndelete_default_rules = true\ntags = [\"x\"]");
        String id = id(GROUP, group);
        JsonNode seen = project.get("network", "/security-groups/" + id).path("security_group");
        assertThat(seen.path("security_group_rules")).isEmpty();
        assertThat(seen.path("description").asText()).isEmpty();
        String changed = "name = \"b\"\ndescription = \"second\"\nstateful = false\ntags = [\"y\"]\n";
        group = rig.apply(GROUP, group, changed + "delete_default_rules = true");
        assertThat(of(GROUP, group).strings("all_tags")).containsExactly("y");
        assertImports(GROUP, group, changed);

        String in = "security_group_id = \"" + id + "\"\ndirection = \"ingress\"\n";
        for (String body : List.of(
                in
                        + "ethertype = \"IPv4\"\nprotocol = \"tcp\"\nport_range_min = 1\nport_range_max = 65535\nremote_ip_prefix = \"0.0.0.0/0\"\ndescription = \"all\"",
                in + "ethertype = \"IPv6\"\nprotocol = \"icmp\"\nremote_ip_prefix = \"FD00::1\"",
                in + "ethertype = \"IPv4\"\nremote_group_id = \"" + id + "\"")) {
            ResourceObject rule = rig.create(RULE, body);
            assertThat(refusal(RULE, body)).contains("already exists");
            assertThat(rig.plan(RULE, rule, body.replace("ingress", "egress")).requiresReplace())
                    .containsExactly("direction");
            assertImports(RULE, rule, body);
            rig.delete(RULE, rule);
        }
        rig.delete(GROUP, group);
    }

    @Test
    void aFloatingAddressMovesBetweenPorts() {
        String first = port().path("id").asText();
        String second = port().path("id").asText();
        String subnet = cloud.admin()
                .get("network", "/subnets?cidr=127.26.0.0/24")
                .at("/subnets/0/id")
                .asText();
        String body = "pool = \"public\"\nsubnet_id = \"" + subnet + "\"\ndescription = \"web\"\ntags = [\"x\"]\n";
        ResourceObject address = rig.create(FLOATING_IP, body);
        String id = id(FLOATING_IP, address);
        assertThat(of(FLOATING_IP, address).string("address")).startsWith("127.26.0.");
        assertImports(FLOATING_IP, address, body);

        String attach = "floating_ip = \"" + of(FLOATING_IP, address).string("address") + "\"\nport_id = \"%s\"";
        ResourceObject before = rig.create(ASSOCIATION, attach.formatted(first));
        ResourceObject association = rig.apply(ASSOCIATION, before, attach.formatted(second));
        assertImports(ASSOCIATION, association, attach.formatted(second));
        rig.deletion(ASSOCIATION, before).run();
        address = rig.apply(FLOATING_IP, address, body.replace("\"web\"", "\"\""));
        assertThat(portOf(id)).isEqualTo(second);
        rig.deletion(ASSOCIATION, association).run();
        assertThat(portOf(id)).isEmpty();

        address = rig.apply(FLOATING_IP, address, body + "port_id = \"" + first + "\"");
        assertThat(portOf(id)).isEqualTo(first);
        assertThat(of(FLOATING_IP, address).string("fixed_ip")).startsWith("127.25.");
        assertThat(refusal(FLOATING_IP, "pool = \"lab\"")).contains("not a valid external network");
        rig.delete(FLOATING_IP, address);
    }

    @Test
    void dataSourcesReadEveryPage() throws Exception {
        String images = "openstack_images_image_v2";
        String flavors = "openstack_compute_flavor_v2";
        String networks = "openstack_networking_network_v2";
        for (int n = 0; n < 5; n++) {
            network("net-" + n, "127.28." + n + ".0/24");
            String image = project.send(
                            "POST",
                            "image",
                            "/images",
                            "{'name': 'base:%s', 'disk_format': 'raw', 'container_format': 'bare', 'release': 'r%s', 'tags': ['mine']}",
                            "v" + n,
                            "" + n)
                    .path("id")
                    .asText();
            project.upload(image);
        }

        Attributes image =
                rig.data(images, "name_regex = \"^base\"\ntag = \"mine\"\nproperties = { release = \"r4\" }");
        assertThat(List.of(image.string("name"), image.string("disk_format"), image.number("size_bytes")))
                .containsExactly("base:v4", "raw", 4L);
        assertThat(rig.data(images, "name = \"base:v2\"").entries("properties")).containsEntry("release", "r2");
        assertThat(rig.data(images, "name_regex = \"base:v4|debian\"\nmost_recent = true")
                        .string("name"))
                .isEqualTo("base:v4");
        assertThat(rig.tryData(images, "tags = [\"mine\"]").error().message()).contains("more than one", "most_recent");
        assertThat(rig.tryData(images, "name = \"debian\"\nproperties = { release = \"r4\" }")
                        .error()
                        .message())
                .contains("no active image named \"debian\"");

        for (String name : List.of("tiny", "small", "medium", "large", "vast")) {
            Attributes flavor = rig.data(flavors, "name = \"" + name + "\"");
            assertThat(rig.data(flavors, "flavor_id = \"" + flavor.string("id") + "\"")
                            .string("name"))
                    .isEqualTo(name);
        }
        assertThat(rig.data(flavors, "ram = 256\nvcpus = 1\nswap = 0").string("name"))
                .isEqualTo("medium");
        assertThat(rig.tryData(flavors, "min_ram = 200").error().message()).contains("more than one flavor");

        for (int n = 0; n < 5; n++) {
            assertThat(rig.data(networks, "matching_subnet_cidr = \"127.28." + n + ".0/24\"")
                            .string("name"))
                    .isEqualTo("net-" + n);
        }
        assertThat(rig.data(networks, "external = true").string("name")).isEqualTo("public");
        assertThat(rig.data(networks, "name = \"lab\"").strings("subnets")).hasSize(2);
    }

    @Test
    void everyKindOfCredentialLogsIn() throws IOException {
        JsonNode credential = project.send(
                        "POST",
                        "identity",
                        "/users/" + project.userId() + "/application_credentials",
                        "{'application_credential': {'name': 'ci'}}")
                .path("application_credential");
        String url = cloud.url("identity");
        Files.writeString(directory.resolve("clouds.yaml"), """
                clouds:
                  lab:
                    auth:
                      auth_url: %s
                      application_credential_id: %s
                      application_credential_secret: %s
                    interface: internal
                """.formatted(
                        url.replace("/v3", ""),
                        credential.path("id").asText(),
                        credential.path("secret").asText()));
        ResourceObject group = rig.create(GROUP, "name = \"mine\"");

        for (Map<String, String> variables : List.of(
                Map.of("OS_CLOUD", "lab"),
                Map.of(
                        "OS_AUTH_URL",
                        url,
                        "OS_USER_ID",
                        project.userId(),
                        "OS_APPLICATION_CREDENTIAL_NAME",
                        "ci",
                        "OS_APPLICATION_CREDENTIAL_SECRET",
                        credential.path("secret").asText()),
                Map.of("OS_AUTH_URL", url, "OS_TOKEN", project.token()),
                Map.of("OS_AUTH_URL", url, "OS_TOKEN", project.token(), "OS_PROJECT_ID", project.id()))) {
            try (CloudRig other = new CloudRig(directory, variables)) {
                other.assertSettled(GROUP, group, "name = \"mine\"");
            }
        }
        assertThat(rig.provider("provider \"openstack\" { password = \"wrong\" }")
                        .tryPlan(GROUP, null, null, "name = \"a\"")
                        .error()
                        .message())
                .contains("401", "The request you have made requires authentication");
        assertThat(rig.provider("provider \"openstack\" { region = \"Mars\" }")
                        .tryPlan(GROUP, null, null, "name = \"a\"")
                        .error()
                        .message())
                .contains("\"Mars\"", "It has one in RegionOne");
    }

    private static String rule(String protocol, int from, int to, String source) {
        return "rule {\nip_protocol = \"%s\"\nfrom_port = %d\nto_port = %d\n%s\n}\n"
                .formatted(protocol, from, to, source);
    }

    /** As Nova's own calls for security groups show them. */
    private List<String> novaRules(String group) {
        List<String> rules = new ArrayList<>();
        project.get("compute", "/os-security-groups/" + group)
                .at("/security_group/rules")
                .forEach(rule -> rules.add(rule.path("ip_protocol").asText() + " "
                        + rule.path("from_port").asText()));
        return rules;
    }

    private String portOf(String address) {
        return project.get("network", "/floatingips/" + address)
                .at("/floatingip/port_id")
                .asText("");
    }
}
