package dev.slipway.configuration.schema.aws;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultingTo;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;
import static dev.slipway.configuration.schema.AttributeSchema.requiredOf;
import static dev.slipway.hcl.value.Type.BOOL;
import static dev.slipway.hcl.value.Type.NUMBER;
import static dev.slipway.hcl.value.Type.STRING;

import dev.slipway.configuration.schema.ArgumentRules;
import dev.slipway.configuration.schema.ArgumentRules.Violation;
import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.configuration.schema.NestedSchema.Absence;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** What {@code aws_instance} and {@code aws_spot_instance_request} have in common. */
final class MachineSchema {
    private MachineSchema() {}

    /** {@code restarting} marks the arguments that can change only while the machine is stopped. */
    static BlockBuilder builder(UnaryOperator<AttributeSchema> restarting) {
        BlockBuilder machine = new BlockBuilder()
                .attribute(
                        "ami",
                        requiredOf(STRING)
                                .replacing()
                                .checked(id -> !id.asString().isEmpty(), "must be an image's id"),
                        "The image's id.")
                .attribute(
                        "instance_type",
                        restarting.apply(requiredOf(STRING)
                                .checked(type -> !type.asString().isEmpty(), "must be a type such as \"t3.micro\"")),
                        "The type, such as `t3.micro`.")
                .attribute("key_name", defaultedOf(STRING).replacing(), "The key pair that may log in.")
                .attribute("iam_instance_profile", defaultedOf(STRING), "The name of the instance profile.")
                .attribute("availability_zone", defaultedOf(STRING).replacing(), "The zone. A subnet implies one.")
                .attribute("placement_group", defaultedOf(STRING).replacing(), "The name of a placement group.")
                .attribute(
                        "tenancy",
                        defaultedOf(STRING)
                                .oneOf("default", "dedicated", "host")
                                .replacing(),
                        "Whether the hardware is shared.")
                .attribute(
                        "ebs_optimized",
                        defaultedOf(BOOL).replacing(),
                        "Whether to ask for bandwidth that is dedicated to EBS.")
                .attribute("monitoring", defaultedOf(BOOL), "Whether detailed monitoring is on.")
                .attribute(
                        "user_data",
                        restarting.apply(optionalOf(STRING)),
                        "Text for the machine's first boot, of up to 16 KiB.")
                .attribute(
                        "user_data_base64",
                        restarting.apply(defaultedOf(STRING)),
                        "The same in Base64, for data that is not text.")
                .attribute(
                        "user_data_replace_on_change",
                        defaultingTo(Value.of(false)),
                        "Whether new user data takes a new machine.")
                .attribute(
                        "force_destroy",
                        defaultingTo(Value.of(false)),
                        "Whether a destroy lifts `disable_api_termination` and `disable_api_stop`.")
                .attribute("get_password_data", defaultingTo(Value.of(false)), "Whether to wait for `password_data`.")
                .attribute(
                        "password_data",
                        computedOf(STRING),
                        "Windows' administrator password, encrypted with the key pair.")
                .attribute("arn", computedOf(STRING), "The machine's ARN.")
                .attribute("instance_state", computedOf(STRING), "The machine's state, such as `running` or `stopped`.")
                .attribute("outpost_arn", computedOf(STRING), "The Outpost that the machine runs on, if any.")
                .block(
                        "metadata_options",
                        NestedSchema.atMostOne(metadata()).whenAbsent(Absence.COMPUTED),
                        "The machine's metadata service.")
                .block(
                        "credit_specification",
                        NestedSchema.atMostOne(credits()).whenAbsent(Absence.COMPUTED),
                        "How a burstable type pays for its CPU.")
                .atMostOneOf("user_data", "user_data_base64")
                .rule(MachineSchema::checkUserData)
                .unsupported("""
                        capacity_reservation_specification cpu_core_count cpu_options cpu_threads_per_core enable_primary_ipv6
                        enclave_options ephemeral_block_device host_id host_resource_group_arn launch_template
                        maintenance_options network_interface placement_group_id placement_partition_number
                        primary_network_interface private_dns_name_options region secondary_network_interface
                        secondary_private_ips""");
        addNetwork(machine);
        BlockDeviceSchema.addTo(machine);
        TagSchema.addTo(machine);
        return machine;
    }

    static AttributeSchema interruption(AttributeSchema schema) {
        return schema.oneOf("terminate", "stop", "hibernate").replacing();
    }

    static AttributeSchema persistence(AttributeSchema schema) {
        return schema.oneOf("one-time", "persistent").replacing();
    }

    private static void addNetwork(BlockBuilder machine) {
        machine.attribute(
                        "subnet_id",
                        defaultedOf(STRING).replacing(),
                        "The subnet. Without one, the default VPC is used.")
                .attribute("vpc_security_group_ids", defaultedOf(Type.set(STRING)), "The ids of the security groups.")
                .attribute(
                        "security_groups",
                        defaultedOf(Type.set(STRING)).replacing(),
                        "The names of security groups in the default VPC, or ids in any.")
                .attribute(
                        "associate_public_ip_address",
                        defaultedOf(BOOL).replacing(),
                        "Whether the machine gets a public address. The subnet has the default.")
                .attribute("private_ip", defaultedOf(STRING).replacing(), "The private IPv4 address.")
                .attribute(
                        "ipv6_address_count",
                        defaultedOf(NUMBER).between(0, 1000),
                        "How many IPv6 addresses AWS chooses.")
                .attribute(
                        "ipv6_addresses",
                        defaultedOf(Type.list(STRING))
                                .replacing()
                                .sameWhen((one, other) ->
                                        Set.copyOf(one.elements()).equals(Set.copyOf(other.elements()))),
                        "The IPv6 addresses.")
                .attribute(
                        "source_dest_check",
                        defaultingTo(Value.of(true)),
                        "Whether traffic for other addresses is dropped. A router or NAT turns it off.")
                .attribute("primary_network_interface_id", computedOf(STRING), "The id of the first network interface.")
                .attribute("private_dns", computedOf(STRING), "The private host name.")
                .attribute("public_dns", computedOf(STRING), "The public host name, if any.")
                .attribute("public_ip", computedOf(STRING), "The public IPv4 address, if any.")
                .atMostOneOf("security_groups", "vpc_security_group_ids")
                .atMostOneOf("ipv6_address_count", "ipv6_addresses");
    }

    private static BlockSchema metadata() {
        return new BlockBuilder()
                .attribute(
                        "http_endpoint",
                        defaultingTo(Value.of("enabled")).oneOf("enabled", "disabled"),
                        "Whether the service answers.")
                .attribute(
                        "http_protocol_ipv6",
                        defaultingTo(Value.of("disabled")).oneOf("enabled", "disabled"),
                        "Whether it answers over IPv6 too.")
                .attribute(
                        "http_put_response_hop_limit",
                        defaultedOf(NUMBER).between(1, 64),
                        "How many network hops a token may travel.")
                .attribute(
                        "http_tokens",
                        defaultedOf(STRING).oneOf("optional", "required"),
                        "`required` allows IMDSv2 only.")
                .attribute(
                        "instance_metadata_tags",
                        defaultedOf(STRING).oneOf("enabled", "disabled"),
                        "Whether the machine can read its tags there.")
                .build();
    }

    private static BlockSchema credits() {
        return new BlockBuilder()
                .attribute(
                        "cpu_credits",
                        defaultedOf(STRING).oneOf("standard", "unlimited"),
                        "`unlimited` pays for CPU beyond the credits earned.")
                .build();
    }

    /** A rule, since an attribute's own check would print the data. */
    private static Optional<Violation> checkUserData(Attributes machine) {
        String name = machine.has("user_data") ? "user_data" : "user_data_base64";
        if (ArgumentRules.decodeBase64(machine.string("user_data_base64")).isEmpty()) {
            return Optional.of(
                    new Violation(name, "Invalid Base64", "user_data_base64 must be standard Base64, with padding."));
        }
        int size = UserData.of(machine).length;
        return size <= UserData.MOST_BYTES
                ? Optional.empty()
                : Optional.of(new Violation(
                        name,
                        "Invalid " + name,
                        "EC2 takes " + UserData.MOST_BYTES + " bytes of user data, but this is " + size
                                + ". Compress it with base64gzip(), or upload it with a provisioner."));
    }
}
