package dev.slipway.configuration.schema.openstack;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultingTo;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;

import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;

/** The data source {@code openstack_images_image_v2}. */
final class ImageSchema {
    private ImageSchema() {}

    static ResourceSchema schema() {
        AttributeSchema text = defaultedOf(Type.STRING);
        AttributeSchema size = optionalOf(Type.NUMBER).between(0, Long.MAX_VALUE);
        return Regional.of(Regional.block("The image's id.")
                .attribute("name", text, "Its name.")
                .attribute("name_regex", optionalOf(Type.STRING), "A regular expression that matches part of its name.")
                .attribute(
                        "visibility",
                        text.oneOf("public", "private", "shared", "community"),
                        "`public`, `private`, `shared` or `community`.")
                .attribute(
                        "member_status",
                        optionalOf(Type.STRING).oneOf("accepted", "pending", "rejected", "all"),
                        "For a shared image: `accepted`, `pending`, `rejected` or `all`.")
                .attribute("owner", text, "The id of the project that owns it.")
                .attribute("size_min", size, "The least size in bytes.")
                .attribute("size_max", size, "The greatest size in bytes.")
                .attribute("container_format", text, "Such as `bare`.")
                .attribute("disk_format", text, "Such as `qcow2`.")
                .attribute("tag", optionalOf(Type.STRING), "A tag that it must have.")
                .attribute(
                        "tags",
                        defaultedOf(Regional.STRING_SET),
                        "Tags that it must have. The result has all of its tags.")
                .attribute(
                        "properties",
                        defaultedOf(Regional.STRING_MAP),
                        "Properties that it must have. The result has all of its properties.")
                .attribute("hidden", defaultingTo(Value.of(false)), "Whether to look among the hidden images.")
                .attribute("sort", defaultingTo(Value.of("name:asc")), "The order in which Glance lists the images.")
                .attribute(
                        "most_recent",
                        defaultingTo(Value.of(false)),
                        "Whether to take the newest of several. Otherwise several are an error.")
                .attribute("checksum", computedOf(Type.STRING), "The MD5 of its data.")
                .attribute("size_bytes", computedOf(Type.NUMBER), "Its size.")
                .attribute("min_disk_gb", computedOf(Type.NUMBER), "The least disk that it boots with.")
                .attribute("min_ram_mb", computedOf(Type.NUMBER), "The least memory that it boots with.")
                .attribute("protected", computedOf(Type.BOOL), "Whether it cannot be deleted.")
                .attribute(
                        "metadata",
                        computedOf(Regional.STRING_MAP),
                        "Its metadata, which most clouds leave empty in favour of `properties`.")
                .attribute("created_at", computedOf(Type.STRING), "When it was created.")
                .attribute("updated_at", computedOf(Type.STRING), "When it last changed.")
                .attribute("file", computedOf(Type.STRING), "The path of its data in Glance.")
                .attribute("schema", computedOf(Type.STRING), "The path of its JSON schema in Glance.")
                .atMostOneOf("name", "name_regex")
                .unsupported("sort_key sort_direction"));
    }
}
