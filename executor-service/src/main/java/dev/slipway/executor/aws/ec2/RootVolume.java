package dev.slipway.executor.aws.ec2;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.aws.AwsErrors;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import software.amazon.awssdk.services.ec2.model.InstanceBlockDeviceMappingSpecification;
import software.amazon.awssdk.services.ec2.model.ModifyVolumeRequest;
import software.amazon.awssdk.services.ec2.model.Volume;
import software.amazon.awssdk.services.ec2.model.VolumeModification;
import software.amazon.awssdk.services.ec2.model.VolumeModificationState;

/** Changes a root volume while its machine runs. */
final class RootVolume {
    private static final List<String> SHAPE = List.of("volume_size", "volume_type", "iops", "throughput");

    private RootVolume() {}

    static void update(Fleet fleet, String instanceId, Attributes prior, Attributes wanted, Call call) {
        if (wanted.differs(prior, "delete_on_termination")) {
            InstanceBlockDeviceMappingSpecification mapping = InstanceBlockDeviceMappingSpecification.builder()
                    .deviceName(prior.string("device_name"))
                    .ebs(volume -> volume.deleteOnTermination(wanted.flag("delete_on_termination")))
                    .build();
            fleet.send(
                    call,
                    ec2 -> ec2.modifyInstanceAttribute(
                            request -> request.instanceId(instanceId).blockDeviceMappings(mapping)));
        }
        List<String> changed = SHAPE.stream()
                .filter(name -> wanted.has(name) && wanted.differs(prior, name))
                .toList();
        if (changed.isEmpty()) {
            return;
        }
        String id = prior.string("volume_id");
        BooleanSupplier reshaped = () -> fleet.volumes(instanceId, call).stream()
                .anyMatch(volume -> volume.volumeId().equals(id)
                        && changed.stream().noneMatch(name -> wanted.differs(shape(volume, prior), name)));
        // EC2 refuses a second modification, so an earlier executor's is looked for first.
        call.retry(Fleet.LAG, AwsErrors::isUncertain, () -> {
            call.until(
                    () -> "an earlier change to " + id,
                    () -> modification(fleet, id, call)
                            .filter(last -> last.modificationState() == VolumeModificationState.MODIFYING)
                            .isEmpty());
            if (!reshaped.getAsBoolean()) {
                fleet.session.ec2Once(call, ec2 -> ec2.modifyVolume(request(id, wanted, changed)));
            }
            return id;
        });
        call.until(() -> "AWS to change the volume " + id, () -> {
            if (reshaped.getAsBoolean()) {
                return true;
            }
            Optional<VolumeModification> failed = modification(fleet, id, call)
                    .filter(last -> last.modificationState() == VolumeModificationState.FAILED);
            if (failed.isPresent()) {
                throw new ProviderException(
                        "volume_unchanged",
                        "AWS could not change the volume " + id + ". It says: "
                                + failed.get().statusMessage());
            }
            return false;
        });
    }

    private static ModifyVolumeRequest request(String id, Attributes wanted, List<String> changed) {
        // A change to io1 or io2 must name the IOPS, even where they stay the same.
        boolean needsIops =
                changed.contains("volume_type") && wanted.string("volume_type").startsWith("io");
        return ModifyVolumeRequest.builder()
                .volumeId(id)
                .size(changed.contains("volume_size") ? LaunchRequests.amount(wanted, "volume_size") : null)
                .volumeType(changed.contains("volume_type") ? wanted.string("volume_type") : null)
                .iops(changed.contains("iops") || needsIops ? LaunchRequests.amount(wanted, "iops") : null)
                .throughput(changed.contains("throughput") ? LaunchRequests.amount(wanted, "throughput") : null)
                .build();
    }

    private static Attributes shape(Volume volume, Attributes template) {
        return template.copy()
                .set("volume_size", requireNonNullElse(volume.size(), 0))
                .set("volume_type", volume.volumeTypeAsString())
                .set("iops", requireNonNullElse(volume.iops(), 0))
                .set("throughput", requireNonNullElse(volume.throughput(), 0));
    }

    private static Optional<VolumeModification> modification(Fleet fleet, String id, Call call) {
        return fleet
                .send(
                        call,
                        ec2 -> ec2.describeVolumesModifications(
                                request -> request.filters(Fleet.filter("volume-id", List.of(id)))))
                .volumesModifications()
                .stream()
                .reduce((earlier, later) -> later);
    }
}
