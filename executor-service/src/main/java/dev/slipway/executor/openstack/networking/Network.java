package dev.slipway.executor.openstack.networking;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/** A network, as Neutron describes it. One with a single segment has that segment's fields itself. */
record Network(
        String id,
        String name,
        String description,
        String tenantId,
        boolean adminStateUp,
        boolean shared,
        @JsonProperty("router:external") boolean external,
        boolean vlanTransparent,
        long mtu,
        String dnsDomain,
        List<String> subnets,
        List<String> tags,
        List<String> availabilityZoneHints,
        List<Segment> segments,
        @JsonProperty("provider:physical_network") String physicalNetwork,
        @JsonProperty("provider:network_type") String networkType,
        @JsonProperty("provider:segmentation_id") long segmentationId) {
    record Segment(
            @JsonProperty("provider:physical_network") String physicalNetwork,
            @JsonProperty("provider:network_type") String networkType,
            @JsonProperty("provider:segmentation_id") long segmentationId) {}

    List<Segment> allSegments() {
        return networkType.isEmpty() ? segments : List.of(new Segment(physicalNetwork, networkType, segmentationId));
    }
}
