package dev.slipway.configuration.schema.aws;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultingTo;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;
import static dev.slipway.configuration.schema.AttributeSchema.requiredOf;
import static dev.slipway.hcl.value.Type.BOOL;
import static dev.slipway.hcl.value.Type.STRING;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.slipway.configuration.schema.ArgumentRules.Violation;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.BuiltInProvider;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The data source {@code aws_ami}. */
final class AmiSchema {
    private static final Type MAPPING = Type.object(
            Map.of("device_name", STRING, "ebs", Type.map(STRING), "no_device", STRING, "virtual_name", STRING));
    private static final Type PRODUCT = Type.object(Map.of("product_code_id", STRING, "product_code_type", STRING));

    static final ResourceSchema SCHEMA = new ResourceSchema(
            BuiltInProvider.AWS.source(),
            0,
            new BlockBuilder()
                    .attribute(
                            "owners",
                            optionalOf(Type.list(STRING)),
                            "Account ids, `self`, `amazon` or `aws-marketplace`.")
                    .attribute(
                            "executable_users",
                            optionalOf(Type.list(STRING)),
                            "Accounts that may launch the image, or `self`.")
                    .attribute(
                            "name_regex",
                            optionalOf(STRING).checked(AmiSchema::isPattern, "must be a regular expression"),
                            "A pattern that is looked for in the names that AWS returns.")
                    .attribute(
                            "most_recent",
                            defaultingTo(Value.of(false)),
                            "Takes the newest of several images. Without it, several are an error.")
                    .attribute("include_deprecated", defaultingTo(Value.of(false)), "Whether deprecated images count.")
                    .attribute(
                            "allow_unsafe_filter",
                            optionalOf(BOOL),
                            "Allows `most_recent` among the images of all owners.")
                    .block(
                            "filter",
                            NestedSchema.many(NestedSchema.Nesting.SET, filter()),
                            "A filter of EC2's `DescribeImages`. An image must pass them all.")
                    .attribute("id", computedOf(STRING), "The image's id.")
                    .attribute("image_id", computedOf(STRING), "The image's id.")
                    .attribute("arn", computedOf(STRING), "The image's ARN.")
                    .attribute("architecture", computedOf(STRING), "The processor, such as `x86_64` or `arm64`.")
                    .attribute("boot_mode", computedOf(STRING), "`legacy-bios`, `uefi` or `uefi-preferred`.")
                    .attribute("creation_date", computedOf(STRING), "When the image was made.")
                    .attribute("deprecation_time", computedOf(STRING), "When the image is deprecated.")
                    .attribute("description", computedOf(STRING), "The owner's description.")
                    .attribute("hypervisor", computedOf(STRING), "The hypervisor.")
                    .attribute("image_location", computedOf(STRING), "Where the image is kept.")
                    .attribute("image_owner_alias", computedOf(STRING), "The owner's alias, such as `amazon`.")
                    .attribute("image_type", computedOf(STRING), "`machine`, `kernel` or `ramdisk`.")
                    .attribute("imds_support", computedOf(STRING), "`v2.0` if its machines require IMDSv2.")
                    .attribute("kernel_id", computedOf(STRING), "The kernel of a paravirtual image.")
                    .attribute("last_launched_time", computedOf(STRING), "When the image was last used.")
                    .attribute("name", computedOf(STRING), "The image's name.")
                    .attribute("owner_id", computedOf(STRING), "The owner's account.")
                    .attribute("platform", computedOf(STRING), "`windows`, or empty.")
                    .attribute("platform_details", computedOf(STRING), "The platform, as it is billed.")
                    .attribute("ramdisk_id", computedOf(STRING), "The RAM disk of a paravirtual image.")
                    .attribute("root_device_name", computedOf(STRING), "The root device, such as `/dev/xvda`.")
                    .attribute("root_device_type", computedOf(STRING), "`ebs` or `instance-store`.")
                    .attribute("root_snapshot_id", computedOf(STRING), "The snapshot of the root volume.")
                    .attribute("sriov_net_support", computedOf(STRING), "`simple` if it supports SR-IOV networking.")
                    .attribute("state", computedOf(STRING), "The image's state, such as `available`.")
                    .attribute("tpm_support", computedOf(STRING), "`v2.0` if it supports NitroTPM.")
                    .attribute("usage_operation", computedOf(STRING), "The billing code.")
                    .attribute("virtualization_type", computedOf(STRING), "`hvm` or `paravirtual`.")
                    .attribute("ena_support", computedOf(BOOL), "Whether it supports the Elastic Network Adapter.")
                    .attribute("public", computedOf(BOOL), "Whether every account may launch it.")
                    .attribute(
                            "block_device_mappings",
                            computedOf(Type.set(MAPPING)),
                            "The devices that its machines get.")
                    .attribute("product_codes", computedOf(Type.set(PRODUCT)), "Its Marketplace products.")
                    .attribute(
                            "state_reason",
                            computedOf(Type.map(STRING)),
                            "The `code` and `message` of its last change of state.")
                    .attribute("tags", computedOf(Type.map(STRING)), "The image's tags.")
                    .rule(AmiSchema::checkOwner)
                    .unsupported("region uefi_data")
                    .timeouts(Map.of("read", "20m"))
                    .build());

    private AmiSchema() {}

    private static BlockSchema filter() {
        return new BlockBuilder()
                .attribute("name", requiredOf(STRING), "The filter's name, such as `architecture`.")
                .attribute(
                        "values", requiredOf(Type.set(STRING)), "The values that pass, with `*` and `?` as wildcards.")
                .build();
    }

    private static boolean isPattern(Value text) {
        try {
            return Pattern.compile(text.asString()) != null;
        } catch (PatternSyntaxException e) {
            return false;
        }
    }

    private static Optional<Violation> checkOwner(Attributes search) {
        boolean settled = Stream.of("owners", "filter", "allow_unsafe_filter").allMatch(search::isKnown);
        boolean narrowed = !search.strings("owners").isEmpty()
                || search.blocks("filter").stream()
                        .anyMatch(filter ->
                                Set.of("owner-id", "owner-alias", "image-id").contains(filter.string("name")));
        return !settled || narrowed || !search.flag("most_recent") || search.flag("allow_unsafe_filter")
                ? Optional.empty()
                : Optional.of(new Violation(
                        "most_recent",
                        "Image of any owner",
                        "Anyone can publish a newer image that matches. Set owners, or allow_unsafe_filter = true."));
    }
}
