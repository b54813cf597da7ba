package dev.slipway.executor.openstack.compute;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.openstack.OpenStackSchemas;
import dev.slipway.contracts.Json;
import dev.slipway.executor.cloud.Intent;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InstancePlanningTest {
    private final Set<String> replacing = new HashSet<>();
    private final Attributes prior = new Attributes(
                    BuiltInSchemas.of(OpenStackSchemas.INSTANCE).type())
            .set("power_state", "active")
            .set("image_id", "1")
            .set("image_name", "debian")
            .set("flavor_id", "2")
            .set("flavor_name", "tiny");

    @Test
    void userDataIsComparedWithTheDigestThatTerraformStores() {
        prior.set("user_data", "a9993e364706816aba3e25717850c26c9cd0d89d");
        replacing.add("user_data");

        assertThat(plan(prior.copy().set("user_data", "abc")).toValue()).isEqualTo(prior.toValue());
        assertThat(replacing).isEmpty();
    }

    @Test
    void aNewNameMeansANewIdAndTheOtherWayRound() {
        Attributes planned = plan(prior.copy().set("image_name", "alpine").set("flavor_id", "3"));

        assertThat(Stream.of("image_id", "image_name", "flavor_id", "flavor_name")
                        .filter(planned::isKnown))
                .containsExactly("image_name", "flavor_id");
    }

    @Test
    void theAddressesOfAServerThatWasAdoptedDuringItsBuildAreAwaited() {
        Attributes configured = prior.copy();
        prior.set("power_state", "build");

        Attributes planned = plan(configured);

        assertThat(List.of("network", "access_ip_v4", "access_ip_v6")).noneMatch(planned::isKnown);
        assertThat(replacing).isEmpty();
    }

    @Test
    void onlyAServerThatNeverRanIsReplacedForAnError() {
        Attributes configured = prior.copy();
        plan(configured.copy(), prior.set("power_state", "error"));
        assertThat(replacing).containsExactly("power_state");

        replacing.clear();
        prior.set("access_ip_v4", "127.0.0.9");
        assertThat(plan(configured.set("access_ip_v4", "127.0.0.9")).toValue()).isEqualTo(prior.toValue());
        assertThat(replacing).isEmpty();
    }

    @Test
    void aBootVolumeTakesThePlaceOfTheImage() {
        Attributes disk = prior.newBlock("block_device")
                .set("source_type", "image")
                .set("destination_type", "volume")
                .set("uuid", "1")
                .set("volume_size", 8)
                .set("volume_type", "fast");
        ServerRequest request = new ServerRequest(prior.setBlocks("block_device", List.of(disk)));

        JsonNode server = Json.MAPPER
                .valueToTree(request.body(new Intent("token", "", Instant.EPOCH)))
                .path("server");

        assertThat(request.minorVersion()).isEqualTo(67);
        assertThat(List.of(
                        "/imageRef",
                        "/networks",
                        "/block_device_mapping_v2/0/volume_size",
                        "/block_device_mapping_v2/0/volume_type",
                        "/block_device_mapping_v2/0/boot_index"))
                .map(pointer -> server.at(pointer).asText())
                .containsExactly("", "auto", "8", "fast", "0");
    }

    private Attributes plan(Attributes planned) {
        return plan(planned, prior);
    }

    private Attributes plan(Attributes planned, Attributes before) {
        InstancePlanning.amend(before, planned, replacing);
        return planned;
    }
}
