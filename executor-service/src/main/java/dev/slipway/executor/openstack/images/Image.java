package dev.slipway.executor.openstack.images;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/** An image, as Glance describes it. */
record Image(
        String id,
        String name,
        String visibility,
        String owner,
        String containerFormat,
        String diskFormat,
        String checksum,
        long size,
        long minDisk,
        long minRam,
        @JsonProperty("protected") boolean isProtected,
        boolean osHidden,
        List<String> tags,
        String createdAt,
        String updatedAt,
        String file,
        String schema) {}
