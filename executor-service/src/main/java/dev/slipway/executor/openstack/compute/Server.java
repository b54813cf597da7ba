package dev.slipway.executor.openstack.compute;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.executor.cloud.Intent;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A server, as Nova describes it.
 *
 * @param image an object with an id, or an empty text if it boots from a volume
 * @param task what Nova is doing with it, if anything
 */
record Server(
        String id,
        String name,
        String status,
        @JsonProperty("OS-EXT-STS:task_state") String task,
        JsonNode image,
        JsonNode flavor,
        String keyName,
        String configDrive,
        Map<String, String> metadata,
        List<String> tags,
        Map<String, List<Address>> addresses,
        List<Named> securityGroups,
        @JsonProperty("accessIPv4") String accessIpv4,
        @JsonProperty("accessIPv6") String accessIpv6,
        @JsonProperty("OS-EXT-AZ:availability_zone") String zone,
        @JsonProperty("OS-EXT-SRV-ATTR:hypervisor_hostname") String hypervisor,

        @JsonProperty("os-extended-volumes:volumes_attached")
        List<Volume> volumes,

        Instant created,
        Instant updated,
        @Nullable Fault fault) {
    static final String ACTIVE = "ACTIVE";
    static final String BUILD = "BUILD";
    static final String ERROR = "ERROR";
    static final String SHUTOFF = "SHUTOFF";

    private static final Set<String> PASSING =
            Set.of(BUILD, "REBUILD", "RESIZE", "REVERT_RESIZE", "REBOOT", "HARD_REBOOT", "MIGRATING", "PASSWORD");

    record Address(@JsonProperty("OS-EXT-IPS-MAC:mac_addr") String mac) {}

    record Named(String name) {}

    record Volume(String id, boolean deleteOnTermination) {}

    record Fault(String message) {}

    String imageId() {
        return image == null ? "" : image.path("id").asText("");
    }

    String flavorId() {
        return flavor == null ? "" : flavor.path("id").asText("");
    }

    /** The token of the intent that it was launched with, if Slipway launched it. */
    String token() {
        return metadata.getOrDefault(Intent.TAG, "");
    }

    List<String> groupNames() {
        return securityGroups.stream().map(Named::name).distinct().toList();
    }

    boolean is(String wanted) {
        return status.equals(wanted);
    }

    boolean isGone() {
        return is("DELETED") || is("SOFT_DELETED");
    }

    boolean isGoing() {
        return isGone() || task.endsWith("deleting");
    }

    boolean isBusy() {
        return !task.isEmpty() || PASSING.contains(status);
    }

    String condition() {
        return status + (task.isEmpty() ? "" : " (" + task + ")");
    }

    String reason() {
        return fault == null || fault.message().isBlank()
                ? "Nova gave no reason."
                : fault.message().strip();
    }
}
