package dev.slipway.executor.aws.ec2;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.aws.UserData;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.executor.aws.Tags;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.provider.ProviderException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.model.BlockDeviceMapping;
import software.amazon.awssdk.services.ec2.model.DeviceType;
import software.amazon.awssdk.services.ec2.model.EbsBlockDevice;
import software.amazon.awssdk.services.ec2.model.IamInstanceProfileSpecification;
import software.amazon.awssdk.services.ec2.model.Image;
import software.amazon.awssdk.services.ec2.model.InstanceIpv6Address;
import software.amazon.awssdk.services.ec2.model.InstanceMarketOptionsRequest;
import software.amazon.awssdk.services.ec2.model.InstanceNetworkInterfaceSpecification;
import software.amazon.awssdk.services.ec2.model.MarketType;
import software.amazon.awssdk.services.ec2.model.RequestSpotInstancesRequest;
import software.amazon.awssdk.services.ec2.model.RequestSpotLaunchSpecification;
import software.amazon.awssdk.services.ec2.model.ResourceType;
import software.amazon.awssdk.services.ec2.model.RunInstancesRequest;
import software.amazon.awssdk.services.ec2.model.Tag;
import software.amazon.awssdk.services.ec2.model.TagSpecification;

/** Turns a machine's arguments into the request that launches it. What is not set is left to AWS. */
final class LaunchRequests {
    private final Fleet fleet;
    private final Attributes machine;
    private final List<BlockDeviceMapping> devices = new ArrayList<>();
    private final List<String> groupIds = new ArrayList<>();
    private final List<String> groupNames = new ArrayList<>();

    private LaunchRequests(Fleet fleet, Attributes machine, Call call) {
        this.fleet = fleet;
        this.machine = machine;
        machine.block("root_block_device")
                .ifPresent(root -> devices.add(rootDevice(root, fleet.image(machine.string("ami"), call))));
        machine.blocks("ebs_block_device")
                .forEach(device -> devices.add(BlockDeviceMapping.builder()
                        .deviceName(device.string("device_name"))
                        .ebs(volume(device)
                                .snapshotId(text(device, "snapshot_id"))
                                .build())
                        .build()));
        groupIds.addAll(machine.strings("vpc_security_group_ids"));
        machine.strings("security_groups")
                .forEach(group -> (Readings.isGroupId(group) ? groupIds : groupNames).add(group));
        if (!groupNames.isEmpty() && !machine.has("subnet_id") && hasAddresses()) {
            // A network interface takes ids only.
            fleet.session
                    .ec2(call, ec2 -> ec2.describeSecurityGroups(request -> request.groupNames(groupNames)))
                    .securityGroups()
                    .forEach(group -> groupIds.add(group.groupId()));
            groupNames.clear();
        }
    }

    /** Makes the look-ups that the request needs. Nothing has been launched if one fails, so no failure is uncertain. */
    static LaunchRequests prepared(Fleet fleet, Attributes machine, Call call) {
        try {
            return new LaunchRequests(fleet, machine, call);
        } catch (ProviderException e) {
            throw e.status() == StepStatus.INTERRUPTED ? new ProviderException(e.code(), e.getMessage()) : e;
        }
    }

    static @Nullable String text(Attributes block, String name) {
        return block.findString(name).orElse(null);
    }

    /** Zero counts as not set. */
    static @Nullable Integer amount(Attributes block, String name) {
        return block.number(name) == 0 ? null : Math.toIntExact(block.number(name));
    }

    RunInstancesRequest instance(Intent intent) {
        RunInstancesRequest.Builder request = RunInstancesRequest.builder()
                .clientToken(intent.token())
                .minCount(1)
                .maxCount(1)
                .imageId(machine.string("ami"))
                .instanceType(machine.string("instance_type"))
                .keyName(text(machine, "key_name"))
                .iamInstanceProfile(profile())
                .placement(place -> place.availabilityZone(text(machine, "availability_zone"))
                        .groupName(text(machine, "placement_group"))
                        .tenancy(text(machine, "tenancy")))
                .ebsOptimized(onlyTrue(machine, "ebs_optimized"))
                .monitoring(monitoring -> monitoring.enabled(machine.flag("monitoring")))
                .userData(userData())
                .blockDeviceMappings(orNone(devices))
                .securityGroups(orNone(groupNames))
                .disableApiStop(onlyTrue(machine, "disable_api_stop"))
                .disableApiTermination(onlyTrue(machine, "disable_api_termination"))
                .instanceInitiatedShutdownBehavior(text(machine, "instance_initiated_shutdown_behavior"))
                .hibernationOptions(options -> options.configured(onlyTrue(machine, "hibernation")))
                .tagSpecifications(instanceTags(intent));
        if (machine.has("associate_public_ip_address")) {
            request.networkInterfaces(networkInterface());
        } else {
            request.subnetId(text(machine, "subnet_id"))
                    .securityGroupIds(orNone(groupIds))
                    .privateIpAddress(text(machine, "private_ip"))
                    .ipv6AddressCount(ipv6Count())
                    .ipv6Addresses(ipv6Addresses());
        }
        machine.block("metadata_options")
                .ifPresent(options ->
                        request.metadataOptions(metadata -> metadata.httpEndpoint(text(options, "http_endpoint"))
                                .httpProtocolIpv6(text(options, "http_protocol_ipv6"))
                                .httpPutResponseHopLimit(amount(options, "http_put_response_hop_limit"))
                                .httpTokens(text(options, "http_tokens"))
                                .instanceMetadataTags(text(options, "instance_metadata_tags"))));
        MachineTypes.credits(machine)
                .ifPresent(credits -> request.creditSpecification(specification -> specification.cpuCredits(credits)));
        machine.block("instance_market_options").ifPresent(market -> request.instanceMarketOptions(market(market)));
        return request.build();
    }

    /** EC2 takes no tags for the machine here, and no metadata options or credits. They follow when it exists. */
    RequestSpotInstancesRequest spot(Intent intent) {
        RequestSpotLaunchSpecification.Builder launch = RequestSpotLaunchSpecification.builder()
                .imageId(machine.string("ami"))
                .instanceType(machine.string("instance_type"))
                .keyName(text(machine, "key_name"))
                .iamInstanceProfile(profile())
                .placement(place -> place.availabilityZone(text(machine, "availability_zone"))
                        .groupName(text(machine, "placement_group"))
                        .tenancy(text(machine, "tenancy")))
                .ebsOptimized(onlyTrue(machine, "ebs_optimized"))
                .monitoring(monitoring -> monitoring.enabled(machine.flag("monitoring")))
                .userData(userData())
                .blockDeviceMappings(orNone(devices))
                .securityGroups(orNone(groupNames));
        if (hasAddresses()) {
            launch.networkInterfaces(networkInterface());
        } else {
            launch.subnetId(text(machine, "subnet_id")).securityGroupIds(orNone(groupIds));
        }
        return RequestSpotInstancesRequest.builder()
                .clientToken(intent.token())
                .instanceCount(1)
                .type(machine.string("spot_type"))
                .spotPrice(text(machine, "spot_price"))
                .instanceInterruptionBehavior(machine.string("instance_interruption_behavior"))
                .launchGroup(text(machine, "launch_group"))
                .validFrom(time(machine, "valid_from"))
                .validUntil(time(machine, "valid_until"))
                .launchSpecification(launch.build())
                .tagSpecifications(tags(
                        ResourceType.SPOT_INSTANCES_REQUEST,
                        fleet.session.tags().forLaunch(machine, intent)))
                .build();
    }

    private List<TagSpecification> instanceTags(Intent intent) {
        TagSpecification own = tags(ResourceType.INSTANCE, fleet.session.tags().forLaunch(machine, intent));
        List<Tag> forVolumes = Tags.of(fleet.session.tags().withDefaults(machine.entries("volume_tags")));
        return forVolumes.isEmpty() ? List.of(own) : List.of(own, tags(ResourceType.VOLUME, forVolumes));
    }

    private static TagSpecification tags(ResourceType type, List<Tag> tags) {
        return TagSpecification.builder().resourceType(type).tags(tags).build();
    }

    private static InstanceMarketOptionsRequest market(Attributes market) {
        InstanceMarketOptionsRequest.Builder request =
                InstanceMarketOptionsRequest.builder().marketType(MarketType.SPOT);
        market.block("spot_options")
                .ifPresent(spot -> request.spotOptions(
                        options -> options.instanceInterruptionBehavior(text(spot, "instance_interruption_behavior"))
                                .maxPrice(text(spot, "max_price"))
                                .spotInstanceType(text(spot, "spot_instance_type"))
                                .validUntil(time(spot, "valid_until"))));
        return request.build();
    }

    private boolean hasAddresses() {
        return Stream.of("associate_public_ip_address", "private_ip", "ipv6_address_count", "ipv6_addresses")
                .anyMatch(machine::has);
    }

    private InstanceNetworkInterfaceSpecification networkInterface() {
        return InstanceNetworkInterfaceSpecification.builder()
                .deviceIndex(0)
                .deleteOnTermination(true)
                .subnetId(text(machine, "subnet_id"))
                .groups(orNone(groupIds))
                .associatePublicIpAddress(
                        machine.findFlag("associate_public_ip_address").orElse(null))
                .privateIpAddress(text(machine, "private_ip"))
                .ipv6AddressCount(ipv6Count())
                .ipv6Addresses(ipv6Addresses())
                .build();
    }

    /** Here a zero is sent, since it overrules the subnet's default. */
    private @Nullable Integer ipv6Count() {
        return machine.findNumber("ipv6_address_count").map(Math::toIntExact).orElse(null);
    }

    private @Nullable List<InstanceIpv6Address> ipv6Addresses() {
        return orNone(machine.strings("ipv6_addresses").stream()
                .map(address ->
                        InstanceIpv6Address.builder().ipv6Address(address).build())
                .toList());
    }

    private @Nullable IamInstanceProfileSpecification profile() {
        return machine.findString("iam_instance_profile")
                .map(name ->
                        IamInstanceProfileSpecification.builder().name(name).build())
                .orElse(null);
    }

    private @Nullable String userData() {
        byte[] data = UserData.of(machine);
        return data.length == 0 ? null : Base64.getEncoder().encodeToString(data);
    }

    private static BlockDeviceMapping rootDevice(Attributes root, Image image) {
        // Some images call their root device /dev/sda1, and map it as /dev/sda.
        Optional<BlockDeviceMapping> mapped = image.blockDeviceMappings().stream()
                .filter(mapping -> mapping.ebs() != null)
                .max(Comparator.comparing(mapping -> mapping.deviceName().equals(image.rootDeviceName())));
        if (mapped.isEmpty() || image.rootDeviceType() == DeviceType.INSTANCE_STORE) {
            throw new ProviderException(
                    "no_root_volume",
                    "The image " + image.imageId()
                            + " does not boot from an EBS volume, so it takes no root_block_device.");
        }
        EbsBlockDevice.Builder volume = volume(root);
        if (root.number("volume_size") == 0) {
            volume.volumeSize(mapped.get().ebs().volumeSize());
        }
        return BlockDeviceMapping.builder()
                .deviceName(mapped.get().deviceName())
                .ebs(volume.build())
                .build();
    }

    private static EbsBlockDevice.Builder volume(Attributes device) {
        return EbsBlockDevice.builder()
                .deleteOnTermination(device.flag("delete_on_termination"))
                .encrypted(onlyTrue(device, "encrypted"))
                .kmsKeyId(text(device, "kms_key_id"))
                .iops(amount(device, "iops"))
                .throughput(amount(device, "throughput"))
                .volumeSize(amount(device, "volume_size"))
                .volumeType(text(device, "volume_type"));
    }

    private static @Nullable Instant time(Attributes block, String name) {
        return block.findString(name)
                .map(text -> OffsetDateTime.parse(text).toInstant().truncatedTo(ChronoUnit.SECONDS))
                .orElse(null);
    }

    /** EC2 refuses an explicit false in places, such as for a volume from an encrypted snapshot. */
    private static @Nullable Boolean onlyTrue(Attributes block, String name) {
        return block.flag(name) ? true : null;
    }

    /** The SDK would send an empty list as a parameter with no value. */
    static <T> @Nullable List<T> orNone(List<T> elements) {
        return elements.isEmpty() ? null : elements;
    }
}
