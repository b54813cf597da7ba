package dev.slipway.executor.openstack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.executor.openstack.lab.FaultProxy;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

class InstanceTest extends OnOpenStack {
    @Test
    void everyArgumentReachesNovaAndChangesAreMadeInPlace() {
        String inner = network("inner", "127.27.0.0/24");
        String web = id(GROUP, rig.create(GROUP, "name = \"web\""));
        rig.create(GROUP, "name = \"database\"");
        rig.create(KEY_PAIR, "name = \"key\"\npublic_key = \"" + PUBLIC_KEY + "\"");
        String apart = id(SERVER_GROUP, rig.create(SERVER_GROUP, "name = \"apart\"\npolicies = [\"anti-affinity\"]"));
        String fixed = """
                key_pair          = "key"
                config_drive      = true
                availability_zone = "nova"
                network { name = "lab" }
                network {
                  uuid           = "%s"
                  fixed_ip_v4    = "127.27.0.9"
                  access_network = %%s
                }
                scheduler_hints { group = "%s" }
                """.formatted(inner, apart);
        String unreadable = "user_data = \"#cloud-config\\n\"\nstop_before_destroy = true\n";
        String first = fixed.formatted(true) + unreadable + """
                name            = "web (é) 1"
                image_name      = "debian"
                flavor_name     = "tiny"
                security_groups = ["%s"]
                metadata        = { role = "web", "a key" = "" }
                tags            = ["blue"]
                """.formatted(web);

        ResourceObject server = rig.create(INSTANCE, first);

        String id = id(INSTANCE, server);
        JsonNode seen = cloud.admin().get("compute", "/servers/" + id).path("server");
        assertThat(Base64.getDecoder()
                        .decode(seen.path("OS-EXT-SRV-ATTR:user_data").asText()))
                .asString(UTF_8)
                .isEqualTo("#cloud-config\n");
        assertThat(List.of("status", "name", "key_name", "config_drive"))
                .map(name -> seen.path(name).asText())
                .containsExactly("ACTIVE", "web (é) 1", "key", "True");
        assertThat(seen.path("security_groups").findValuesAsText("name")).containsOnly("web");
        assertThat(project.get("compute", "/os-server-groups/" + apart)
                        .at("/server_group/members/0")
                        .asText())
                .isEqualTo(id);
        Attributes made = of(INSTANCE, server);
        assertThat(made.string("access_ip_v4")).isEqualTo("127.27.0.9");
        assertThat(made.string("access_ip_v6")).startsWith("fd25::");
        assertThat(made.string("user_data")).matches("[0-9a-f]{40}");
        assertThat(made.entries("all_metadata")).containsOnlyKeys("role", "a key");
        assertThat(made.blocks("network")).map(block -> block.string("name")).containsExactly("lab", "inner");

        project.send(
                "POST",
                "compute",
                "/servers/" + id + "/metadata",
                "{'metadata': {'role': 'drifted', 'theirs': 'kept'}}");
        project.send("PUT", "compute", "/servers/" + id + "/tags/theirs", "");
        assertThat(of(INSTANCE, rig.plan(INSTANCE, server, first).refreshed()).entries("metadata"))
                .containsEntry("role", "drifted");
        String changeable = """
                name            = "renamed"
                image_name      = "alpine"
                flavor_name     = "small"
                security_groups = ["database"]
                power_state     = "shutoff"
                """;
        String second =
                fixed.formatted(false) + unreadable + changeable + "metadata = { role = \"db\" }\ntags = [\"green\"]\n";
        server = rig.apply(INSTANCE, server, second);

        Attributes changed = of(INSTANCE, server);
        JsonNode now = project.servers().getFirst();
        assertThat(List.of("id", "status", "name"))
                .map(name -> now.path(name).asText())
                .containsExactly(id, "SHUTOFF", "renamed");
        assertThat(project.get("compute", "/flavors/" + now.at("/flavor/id").asText())
                        .at("/flavor/name")
                        .asText())
                .isEqualTo("small");
        assertThat(project.get("image", "/images/" + now.at("/image/id").asText())
                        .path("name")
                        .asText())
                .isEqualTo("alpine");
        assertThat(now.path("security_groups").findValuesAsText("name")).containsOnly("database");
        assertThat(changed.entries("all_metadata")).isEqualTo(Map.of("role", "db", "theirs", "kept"));
        assertThat(changed.strings("all_tags")).containsExactlyInAnyOrder("green", "theirs");
        assertThat(changed.string("access_ip_v4")).startsWith("127.25.");
        assertThat(rig.plan(
                                INSTANCE,
                                server,
                                second.replace("#cloud-config", "#!/bin/sh").replace("127.27.0.9", "127.27.0.10"))
                        .requiresReplace())
                .containsExactlyInAnyOrder("user_data", "network");
        assertImports(
                INSTANCE,
                server,
                fixed.formatted(false) + changeable
                        + "metadata = { role = \"db\", theirs = \"kept\" }\ntags = [\"green\", \"theirs\"]\n");

        rig.delete(INSTANCE, server);
        assertThat(project.servers()).isEmpty();
    }

    @Test
    void aServerOnAGivenPortAndLocalDisksGoesThroughEveryPowerState() {
        JsonNode port = port();
        rig.create(GROUP, "name = \"web\"");
        String image =
                rig.data("openstack_images_image_v2", "name = \"debian\"").string("id");
        String body = """
                name                = "disks"
                flavor_name         = "tiny"
                security_groups     = ["web"]
                stop_before_destroy = true
                force_delete        = true
                vendor_options { detach_ports_before_destroy = true }
                network { port = "%s" }
                block_device {
                  source_type           = "image"
                  destination_type      = "local"
                  uuid                  = "%s"
                  delete_on_termination = true
                }
                block_device {
                  source_type           = "blank"
                  destination_type      = "local"
                  volume_size           = 1
                  boot_index            = -1
                  guest_format          = "ext4"
                  delete_on_termination = true
                }
                """.formatted(port.path("id").asText(), image);

        ResourceObject server = rig.create(INSTANCE, body + "power_state = \"paused\"");
        assertThat(project.servers().getFirst().path("status").asText()).isEqualTo("PAUSED");
        assertThat(project.servers().getFirst().path("security_groups").findValuesAsText("name"))
                .containsOnly("web");
        assertThat(of(INSTANCE, server).blocks("network").getFirst().string("mac"))
                .isEqualTo(port.path("mac_address").asText());

        server = rig.apply(INSTANCE, server, body + "power_state = \"shelved_offloaded\"");
        assertThat(project.servers().getFirst().path("status").asText()).startsWith("SHELVED");
        server = rig.apply(INSTANCE, server, body + "admin_pass = \"new password\"");
        String id = id(INSTANCE, server);
        assertThat(project.servers().getFirst().path("status").asText()).isEqualTo("ACTIVE");

        rig.delete(INSTANCE, server);
        assertThat(project.get("compute", "/servers/" + id + "/os-instance-actions")
                        .findValuesAsText("action"))
                .contains("stop", "detach_interface", "changePassword");
        assertThat(project.get("network", "/ports/" + port.path("id").asText())
                        .at("/port/device_id")
                        .asText())
                .isEmpty();
    }

    @Test
    void refusalsGiveTheCloudsReasonAndLeaveNothing() {
        assertThat(refusal(INSTANCE, PLAIN.replace("debian", "plan9")))
                .isEqualTo("OpenStack has no image named \"plan9\".");
        assertThat(refusal(INSTANCE, PLAIN.replace("tiny", "huge")))
                .isEqualTo("OpenStack has no flavor named \"huge\".");
        assertThat(refusal(INSTANCE, PLAIN + "image_id = \"" + UUID.randomUUID() + "\""))
                .contains("Nova answered", "400", "image");
        assertThat(refusal(INSTANCE, PLAIN + "key_pair = \"absent\"")).contains("Invalid key_name");
        assertThat(refusal(INSTANCE, PLAIN.replace("tiny", "vast"))).contains("403", "Quota exceeded for ram");

        cloud.admin().send("PUT", "compute", "/os-quota-sets/" + project.id(), "{'quota_set': {'ram': -1}}");
        assertThat(refusal(INSTANCE, PLAIN.replace("tiny", "vast")))
                .contains("No valid host was found", "It has been deleted.");
        assertThat(project.servers()).isEmpty();
    }

    /** There is no Cinder here, so Nova gets as far as checking the request. */
    @Test
    void novaAcceptsTheFormOfVolumesAndHints() {
        String message = refusal(INSTANCE, """
                name        = "volume"
                flavor_name = "tiny"
                block_device {
                  source_type      = "volume"
                  destination_type = "volume"
                  uuid             = "%s"
                  disk_bus         = "scsi"
                  device_type      = "disk"
                  multiattach      = true
                }
                scheduler_hints {
                  different_host        = ["%1$s"]
                  query                 = [">=", "$free_ram_mb", "1024"]
                  build_near_host_ip    = "127.0.0.1/24"
                  additional_properties = { rack = "7" }
                }
                """.formatted(UUID.randomUUID()));

        assertThat(message).contains("400").containsIgnoringCase("volume").doesNotContain("Invalid input for field");
    }

    @Test
    void aFleetIsPolledTogetherAndReadPastTheFirstPage() throws IOException {
        try (FaultProxy nova = new FaultProxy(cloud.url("compute"))) {
            rig.provider("provider \"openstack\" {\nendpoint_overrides = { compute = \"" + nova.url() + "\" }\n}");
            var batches = IntStream.range(0, 6)
                    .mapToObj(n -> rig.change(
                            INSTANCE, null, PLAIN.replace("plain", "fleet-" + n) + "network_mode = \"none\""))
                    .toList();
            batches.forEach(batch -> batch.start());
            Awaitility.await()
                    .atMost(Duration.ofMinutes(5))
                    .until(() ->
                            batches.stream().noneMatch(batch -> batch.results().isEmpty()));
            assertThat(batches)
                    .allSatisfy(batch ->
                            assertThat(batch.results().getFirst().error()).isNull());
            List<ResourceObject> fleet = batches.stream()
                    .map(batch -> batch.results().getFirst().object())
                    .toList();
            long before = nova.count("GET /servers/.*");

            assertThat(rig.refresh(INSTANCE, fleet))
                    .map(server -> id(INSTANCE, server))
                    .containsExactlyInAnyOrderElementsOf(project.serverIds());

            assertThat(nova.count("GET /servers/.*") - before).isLessThan(fleet.size());
            assertThat(nova.count("GET /servers/(?!detail).*"))
                    .as("reads of single servers")
                    .isZero();
        }
    }
}
