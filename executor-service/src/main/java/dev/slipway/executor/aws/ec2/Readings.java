package dev.slipway.executor.aws.ec2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.aws.UserData;
import dev.slipway.executor.cloud.Call;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import software.amazon.awssdk.services.ec2.model.AttributeValue;
import software.amazon.awssdk.services.ec2.model.DescribeInstanceAttributeResponse;
import software.amazon.awssdk.services.ec2.model.GroupIdentifier;
import software.amazon.awssdk.services.ec2.model.Instance;
import software.amazon.awssdk.services.ec2.model.InstanceAttributeName;
import software.amazon.awssdk.services.ec2.model.InstanceIpv6Address;
import software.amazon.awssdk.services.ec2.model.InstanceNetworkInterface;
import software.amazon.awssdk.services.ec2.model.MonitoringState;
import software.amazon.awssdk.services.ec2.model.Placement;

/** Sets the attributes that both types of machine have, apart from their tags and volumes. */
final class Readings {
    private static final Pattern GROUP_ID = Pattern.compile("sg-\\p{XDigit}+");

    private Readings() {}

    /** EC2 allows no name of this form. */
    static boolean isGroupId(String group) {
        return GROUP_ID.matcher(group).matches();
    }

    static Optional<InstanceNetworkInterface> primaryInterface(Instance instance) {
        return instance.networkInterfaces().stream()
                .filter(one -> one.attachment() != null
                        && Objects.equals(one.attachment().deviceIndex(), 0)
                        && requireNonNullElse(one.attachment().networkCardIndex(), 0) == 0)
                .findFirst();
    }

    static List<String> ipv6Addresses(Instance instance) {
        return primaryInterface(instance).stream()
                .flatMap(one -> one.ipv6Addresses().stream())
                .map(InstanceIpv6Address::ipv6Address)
                .toList();
    }

    /** All that a description of the machine holds. */
    static void describe(Fleet fleet, Instance instance, Attributes machine) {
        Placement placement =
                requireNonNullElse(instance.placement(), Placement.builder().build());
        String profile = instance.iamInstanceProfile() == null
                ? ""
                : requireNonNullElse(instance.iamInstanceProfile().arn(), "");
        MonitoringState monitoring = instance.monitoring() == null
                ? MonitoringState.DISABLED
                : instance.monitoring().state();
        machine.set("ami", instance.imageId())
                .set("arn", fleet.session.ec2Arn("instance/" + instance.instanceId()))
                .set("instance_type", instance.instanceTypeAsString())
                .set("instance_state", instance.state().nameAsString())
                .set("key_name", instance.keyName())
                .set("iam_instance_profile", profile.substring(profile.lastIndexOf('/') + 1))
                .set("availability_zone", placement.availabilityZone())
                .set("placement_group", placement.groupName())
                .set("tenancy", placement.tenancyAsString())
                .set("ebs_optimized", Boolean.TRUE.equals(instance.ebsOptimized()))
                .set("monitoring", monitoring == MonitoringState.ENABLED || monitoring == MonitoringState.PENDING)
                .set("outpost_arn", instance.outpostArn());
        Optional.ofNullable(instance.metadataOptions())
                .ifPresent(options -> machine.setBlocks(
                        "metadata_options",
                        List.of(machine.newBlock("metadata_options")
                                .set("http_endpoint", options.httpEndpointAsString())
                                .set(
                                        "http_protocol_ipv6",
                                        requireNonNullElse(options.httpProtocolIpv6AsString(), "disabled"))
                                .set(
                                        "http_put_response_hop_limit",
                                        requireNonNullElse(options.httpPutResponseHopLimit(), 1))
                                .set("http_tokens", options.httpTokensAsString())
                                .set("instance_metadata_tags", options.instanceMetadataTagsAsString()))));
        describeNetwork(instance, machine);
    }

    /** What takes further requests. Those that cannot be batched are made only for a machine that uses the argument. */
    static void inquire(Fleet fleet, String id, Attributes machine, Call call) {
        if (MachineTypes.isBurstable(machine)) {
            fleet.credits(id, call)
                    .ifPresent(credits -> machine.setBlocks(
                            "credit_specification",
                            List.of(machine.newBlock("credit_specification").set("cpu_credits", credits))));
        }
        if (!UserData.isKnown(machine) || UserData.of(machine).length > 0) {
            AttributeValue data =
                    attribute(fleet, id, InstanceAttributeName.USER_DATA, call).userData();
            setUserData(machine, data == null ? "" : requireNonNullElse(data.value(), ""));
        }
        if (!machine.flag("get_password_data")) {
            machine.set("password_data", "");
        } else if (!machine.has("password_data")) {
            machine.set("password_data", password(fleet, id, call).orElse(""));
        }
    }

    static DescribeInstanceAttributeResponse attribute(Fleet fleet, String id, InstanceAttributeName name, Call call) {
        return fleet.send(
                call,
                ec2 -> ec2.describeInstanceAttribute(
                        request -> request.instanceId(id).attribute(name)));
    }

    static Optional<String> password(Fleet fleet, String id, Call call) {
        return Optional.ofNullable(fleet.send(call, ec2 -> ec2.getPasswordData(request -> request.instanceId(id)))
                        .passwordData())
                .map(String::strip)
                .filter(data -> !data.isEmpty());
    }

    private static void describeNetwork(Instance instance, Attributes machine) {
        List<String> ids =
                instance.securityGroups().stream().map(GroupIdentifier::groupId).toList();
        List<String> ipv6 = ipv6Addresses(instance);
        machine.set("subnet_id", instance.subnetId())
                .set("private_ip", instance.privateIpAddress())
                .set("private_dns", instance.privateDnsName())
                .set("public_ip", instance.publicIpAddress())
                .set("public_dns", instance.publicDnsName())
                .set("source_dest_check", requireNonNullElse(instance.sourceDestCheck(), true))
                .set(
                        "primary_network_interface_id",
                        primaryInterface(instance)
                                .map(InstanceNetworkInterface::networkInterfaceId)
                                .orElse(""))
                .set("ipv6_address_count", ipv6.size())
                .setStrings("ipv6_addresses", ipv6)
                .setStrings("vpc_security_group_ids", ids);
        // It is an argument of the launch. A stop or an elastic address changes the address, and must not cost the
        // machine.
        if (!machine.has("associate_public_ip_address")) {
            machine.set("associate_public_ip_address", instance.publicIpAddress() != null);
        }
        List<String> given = machine.strings("security_groups");
        if (!given.isEmpty() || !machine.isKnown("security_groups")) {
            boolean byId = !given.isEmpty() && given.stream().allMatch(Readings::isGroupId);
            machine.setStrings(
                    "security_groups",
                    instance.securityGroups().stream()
                            .map(group -> byId || given.contains(group.groupId()) ? group.groupId() : group.groupName())
                            .toList());
        }
    }

    /** Keeps the form in which the data was given. Otherwise it is text, if that would be sent as the same bytes. */
    private static void setUserData(Attributes machine, String encoded) {
        byte[] data = Base64.getMimeDecoder().decode(encoded);
        if (!Arrays.equals(data, UserData.of(machine))) {
            boolean wasText = !machine.has("user_data_base64");
            machine.set("user_data", new String(data, UTF_8)).set("user_data_base64", "");
            if (!wasText || !Arrays.equals(data, UserData.of(machine))) {
                machine.set("user_data", "")
                        .set("user_data_base64", Base64.getEncoder().encodeToString(data));
            }
        }
    }
}
