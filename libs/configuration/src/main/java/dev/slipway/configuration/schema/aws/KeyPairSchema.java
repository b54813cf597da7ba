package dev.slipway.configuration.schema.aws;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.requiredOf;
import static dev.slipway.hcl.value.Type.STRING;

import dev.slipway.configuration.schema.ArgumentRules;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Optional;

/** {@code aws_key_pair}. */
final class KeyPairSchema {
    static final ResourceSchema SCHEMA = new ResourceSchema(
            BuiltInSchemas.AWS_PROVIDER,
            1,
            TagSchema.addTo(new BlockBuilder())
                    .attribute(
                            "public_key",
                            requiredOf(STRING)
                                    .replacing()
                                    .sameWhen((stored, configured) ->
                                            essence(stored).equals(essence(configured))),
                            "An RSA or ed25519 public key, in OpenSSH's form, RFC 4716's, or as DER in Base64. Its comment does not count.")
                    .attribute(
                            "key_name",
                            defaultedOf(STRING)
                                    .replacing()
                                    .checked(
                                            name -> name.asString().length() <= 255,
                                            "must have at most 255 characters"),
                            "Its name. The default is `key_name_prefix` and 26 digits.")
                    .attribute(
                            "key_name_prefix",
                            defaultedOf(STRING)
                                    .replacing()
                                    .checked(
                                            prefix -> prefix.asString().length() <= 229,
                                            "must have at most 229 characters"),
                            "The beginning of a name that is made up. The default is `terraform-`.")
                    .atMostOneOf("key_name", "key_name_prefix")
                    .attribute("id", computedOf(STRING), "Its name.")
                    .attribute("arn", computedOf(STRING), "Its ARN.")
                    .attribute("fingerprint", computedOf(STRING), "EC2's fingerprint of the key.")
                    .attribute("key_pair_id", computedOf(STRING), "EC2's id, as in `key-0123`.")
                    .attribute("key_type", computedOf(STRING), "`rsa` or `ed25519`.")
                    .rule(KeyPairSchema::refusePrivateKey)
                    .unsupported("region")
                    .build());

    private KeyPairSchema() {}

    /** A rule of the block, since an attribute's check would quote the value. */
    private static Optional<ArgumentRules.Violation> refusePrivateKey(Attributes block) {
        return block.findString("public_key")
                .filter(key -> key.contains("PRIVATE KEY-----"))
                .map(key -> new ArgumentRules.Violation(
                        "public_key",
                        "Invalid public_key",
                        "This is a private key. Give its public half, which is usually in a .pub file."));
    }

    private static List<String> essence(Value key) {
        List<String> words = List.of(key.asString().strip().split("\\s+", -1));
        return words.size() > 2 && words.getFirst().startsWith("ssh-") ? words.subList(0, 2) : words;
    }
}
