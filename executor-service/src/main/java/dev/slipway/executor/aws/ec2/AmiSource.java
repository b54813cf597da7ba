package dev.slipway.executor.aws.ec2;

import static java.util.Objects.requireNonNullElse;

import com.google.re2j.Pattern;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.aws.AwsSession;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudDataSource;
import dev.slipway.executor.provider.ProviderException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import software.amazon.awssdk.services.ec2.model.DescribeImagesRequest;
import software.amazon.awssdk.services.ec2.model.DescribeImagesResponse;
import software.amazon.awssdk.services.ec2.model.EbsBlockDevice;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.Image;
import software.amazon.awssdk.services.ec2.model.StateReason;

/** The data source {@code aws_ami}. */
public final class AmiSource implements CloudDataSource<AwsSession> {
    @Override
    public void read(AwsSession session, Attributes search, Call call) {
        DescribeImagesRequest request = request(search);
        Pattern name = Pattern.compile(search.string("name_regex"));
        List<Image> images = session
                .ec2Pages(
                        call,
                        (ec2, token) -> ec2.describeImages(
                                request.toBuilder().nextToken(token).build()),
                        DescribeImagesResponse::nextToken)
                .stream()
                .flatMap(page -> page.images().stream())
                .filter(image ->
                        name.matcher(requireNonNullElse(image.name(), "")).find())
                // The dates are all in UTC and of one width, so they sort as text.
                .sorted(Comparator.comparing((Image image) -> requireNonNullElse(image.creationDate(), ""))
                        .reversed()
                        .thenComparing(Image::imageId))
                .toList();
        if (images.isEmpty()) {
            throw new ProviderException(
                    "no_match", "No image in " + session.region() + " matches. Check the owners and the filters.");
        }
        if (images.size() > 1 && !search.flag("most_recent")) {
            String examples = images.stream()
                    .limit(3)
                    .map(image -> image.imageId() + " (" + image.name() + ")")
                    .collect(Collectors.joining(", "));
            throw new ProviderException(
                    "several_matches",
                    images.size() + " images match, among them " + examples
                            + ". Narrow the search, or set most_recent = true.");
        }
        describe(images.getFirst(), search);
        // An image's ARN names no account.
        search.set(
                        "arn",
                        session.ec2Arn("image/" + images.getFirst().imageId())
                                .replace(":" + session.accountId() + ":", "::"))
                .setEntries("tags", session.tags().visible(images.getFirst().tags()));
    }

    private static DescribeImagesRequest request(Attributes search) {
        List<Filter> filters = new ArrayList<>();
        for (Attributes filter : search.blocks("filter")) {
            if (filter.strings("values").isEmpty()) {
                throw new ProviderException(
                        "empty_filter", "The filter \"" + filter.string("name") + "\" has no values.");
            }
            filters.add(Fleet.filter(filter.string("name"), filter.strings("values")));
        }
        return DescribeImagesRequest.builder()
                .owners(LaunchRequests.orNone(search.strings("owners")))
                .executableUsers(LaunchRequests.orNone(search.strings("executable_users")))
                .filters(LaunchRequests.orNone(filters))
                .includeDeprecated(search.flag("include_deprecated"))
                .build();
    }

    private static void describe(Image image, Attributes object) {
        StateReason reason = requireNonNullElse(
                image.stateReason(),
                StateReason.builder().code("UNSET").message("UNSET").build());
        object.set("id", image.imageId())
                .set("image_id", image.imageId())
                .set("architecture", image.architectureAsString())
                .set("boot_mode", image.bootModeAsString())
                .set("creation_date", image.creationDate())
                .set("deprecation_time", image.deprecationTime())
                .set("description", image.description())
                .set("hypervisor", image.hypervisorAsString())
                .set("image_location", image.imageLocation())
                .set("image_owner_alias", image.imageOwnerAlias())
                .set("image_type", image.imageTypeAsString())
                .set("imds_support", image.imdsSupportAsString())
                .set("kernel_id", image.kernelId())
                .set("last_launched_time", image.lastLaunchedTime())
                .set("name", image.name())
                .set("owner_id", image.ownerId())
                .set("platform", image.platformAsString())
                .set("platform_details", image.platformDetails())
                .set("ramdisk_id", image.ramdiskId())
                .set("root_device_name", image.rootDeviceName())
                .set("root_device_type", image.rootDeviceTypeAsString())
                .set("sriov_net_support", image.sriovNetSupport())
                .set("state", image.stateAsString())
                .set("tpm_support", image.tpmSupportAsString())
                .set("usage_operation", image.usageOperation())
                .set("virtualization_type", image.virtualizationTypeAsString())
                .set("ena_support", Boolean.TRUE.equals(image.enaSupport()))
                .set("public", Boolean.TRUE.equals(image.publicLaunchPermissions()))
                .setEntries(
                        "state_reason",
                        Map.of(
                                "code",
                                requireNonNullElse(reason.code(), ""),
                                "message",
                                requireNonNullElse(reason.message(), "")))
                .set(
                        "root_snapshot_id",
                        image.blockDeviceMappings().stream()
                                .filter(mapping -> mapping.ebs() != null
                                        && Objects.equals(mapping.deviceName(), image.rootDeviceName()))
                                .findFirst()
                                .map(mapping -> mapping.ebs().snapshotId())
                                .orElse(""))
                .setBlocks(
                        "block_device_mappings",
                        image.blockDeviceMappings().stream()
                                .map(mapping -> object.newBlock("block_device_mappings")
                                        .set("device_name", mapping.deviceName())
                                        .set("no_device", mapping.noDevice())
                                        .set("virtual_name", mapping.virtualName())
                                        .setEntries("ebs", mapping.ebs() == null ? Map.of() : entries(mapping.ebs())))
                                .toList())
                .setBlocks(
                        "product_codes",
                        image.productCodes().stream()
                                .map(code -> object.newBlock("product_codes")
                                        .set("product_code_id", code.productCodeId())
                                        .set("product_code_type", code.productCodeTypeAsString()))
                                .toList());
    }

    private static Map<String, String> entries(EbsBlockDevice volume) {
        return Map.of(
                "delete_on_termination", Objects.toString(volume.deleteOnTermination(), "false"),
                "encrypted", Objects.toString(volume.encrypted(), "false"),
                "iops", Objects.toString(volume.iops(), "0"),
                "snapshot_id", Objects.toString(volume.snapshotId(), ""),
                "throughput", Objects.toString(volume.throughput(), "0"),
                "volume_initialization_rate", Objects.toString(volume.volumeInitializationRate(), "0"),
                "volume_size", Objects.toString(volume.volumeSize(), "0"),
                "volume_type", Objects.toString(volume.volumeTypeAsString(), ""));
    }
}
