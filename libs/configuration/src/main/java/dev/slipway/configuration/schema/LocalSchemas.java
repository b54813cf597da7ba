package dev.slipway.configuration.schema;

import dev.slipway.hcl.value.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The types of the {@code local} provider. */
final class LocalSchemas {
    private static final AttributeSchema OPTIONAL = AttributeSchema.optionalOf(Type.STRING);
    private static final AttributeSchema COMPUTED = AttributeSchema.computedOf(Type.STRING);
    private static final List<String> CHECKSUMS = List.of(
            "id",
            "content_md5",
            "content_sha1",
            "content_sha256",
            "content_base64sha256",
            "content_sha512",
            "content_base64sha512");

    private LocalSchemas() {}

    static ResourceSchema file() {
        return managed(OPTIONAL, Map.of("sensitive_content", OPTIONAL.asSensitive()));
    }

    static ResourceSchema sensitiveFile() {
        return managed(OPTIONAL.asSensitive(), Map.of());
    }

    static ResourceSchema fileData() {
        return schema(COMPUTED, Map.of());
    }

    static ResourceSchema sensitiveFileData() {
        return schema(COMPUTED.asSensitive(), Map.of());
    }

    private static ResourceSchema managed(AttributeSchema content, Map<String, AttributeSchema> others) {
        Map<String, AttributeSchema> attributes = new HashMap<>(others);
        attributes.put("source", OPTIONAL);
        attributes.put("file_permission", AttributeSchema.defaultedOf(Type.STRING));
        attributes.put("directory_permission", AttributeSchema.defaultedOf(Type.STRING));
        return schema(content, attributes);
    }

    private static ResourceSchema schema(AttributeSchema content, Map<String, AttributeSchema> others) {
        Map<String, AttributeSchema> attributes = new HashMap<>(others);
        attributes.put("filename", AttributeSchema.requiredOf(Type.STRING));
        attributes.put("content", content);
        attributes.put("content_base64", content);
        CHECKSUMS.forEach(name -> attributes.put(name, COMPUTED));
        return new ResourceSchema(BuiltInSchemas.LOCAL_PROVIDER, 0, new BlockSchema(attributes));
    }
}
