package dev.slipway.configuration.schema.openstack;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.requiredOf;

import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Type;

/** {@code openstack_compute_keypair_v2}. */
final class KeyPairSchema {
    private KeyPairSchema() {}

    static ResourceSchema schema() {
        return Regional.of(Regional.block("The key pair's name.")
                .attribute(
                        "name", requiredOf(Type.STRING).replacing(), "A name that no other key pair of the user has.")
                .attribute(
                        "public_key",
                        defaultedOf(Type.STRING)
                                .replacing()
                                .sameWhen((stored, configured) -> stored.asString()
                                        .strip()
                                        .equals(configured.asString().strip())),
                        "An OpenSSH public key. Without one, Nova generates the pair.")
                .attribute(
                        "user_id",
                        defaultedOf(Type.STRING).replacing(),
                        "The user to own it, which only an administrator can choose.")
                .attribute(
                        "private_key", computedOf(Type.STRING).asSensitive(), "The private key, if Nova generated it.")
                .attribute("fingerprint", computedOf(Type.STRING), "The public key's fingerprint.")
                .unsupported("value_specs"));
    }
}
