package dev.slipway.hcl.function;

import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.UUID;

/** Hashes, identifiers and decryption. */
final class HashFunctions {
    /** Enough for one expression to hash the largest bundle. */
    private static final int BYTES_PER_STEP = 128;

    private HashFunctions() {}

    static Builtin define(String name) {
        return switch (name) {
            case "md5", "filemd5" -> digest(name, "MD5");
            case "sha1", "filesha1" -> digest(name, "SHA-1");
            case "sha256", "filesha256", "base64sha256", "filebase64sha256" -> digest(name, "SHA-256");
            case "sha512", "filesha512", "base64sha512", "filebase64sha512" -> digest(name, "SHA-512");
            case "uuid" -> Builtin.of(Type.STRING, HashFunctions::randomUuid);
            case "uuidv5" -> Builtin.of(Type.STRING, HashFunctions::namedUuid, Parameter.STRING, Parameter.STRING);
            case "bcrypt" ->
                Builtin.of(Type.STRING, Cryptography::bcrypt, Parameter.STRING, Parameter.NUMBER)
                        .taking(1, 2);
            case "rsadecrypt" -> Builtin.of(Type.STRING, Cryptography::rsaDecrypt, Parameter.STRING, Parameter.STRING);
            default -> throw Functions.notInFamily(name);
        };
    }

    /** The function's name says whether it reads a file, and whether it gives Base64 or hexadecimal. */
    private static Builtin digest(String name, String algorithm) {
        return Builtin.of(
                Type.STRING,
                arguments -> {
                    byte[] content = name.startsWith("file") ? FileFunctions.read(arguments) : arguments.utf8(0);
                    arguments.context().spend(content.length / BYTES_PER_STEP);
                    byte[] hash = digester(algorithm).digest(content);
                    return Value.of(
                            name.contains("base64")
                                    ? Base64.getEncoder().encodeToString(hash)
                                    : HexFormat.of().formatHex(hash));
                },
                Parameter.STRING);
    }

    private static MessageDigest digester(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("This Java runtime lacks " + algorithm, e);
        }
    }

    private static Value randomUuid(Arguments arguments) {
        return arguments
                .context()
                .entropy()
                .map(random -> uuid(random.nextLong(), random.nextLong(), 4))
                .orElse(Value.unknownNotNull(Type.STRING));
    }

    private static Value namedUuid(Arguments arguments) {
        String namespace = switch (arguments.string(0)) {
            case "dns" -> "6ba7b8109dad11d180b400c04fd430c8";
            case "url" -> "6ba7b8119dad11d180b400c04fd430c8";
            case "oid" -> "6ba7b8129dad11d180b400c04fd430c8";
            case "x500" -> "6ba7b8149dad11d180b400c04fd430c8";
            default -> arguments.string(0).replaceAll("^urn:uuid:|[-{}]", "");
        };
        if (namespace.length() != 32 || !namespace.chars().allMatch(HexFormat::isHexDigit)) {
            throw new FunctionException(0, "the namespace must be dns, url, oid, x500 or a UUID");
        }
        MessageDigest digester = digester("SHA-1");
        digester.update(HexFormat.of().parseHex(namespace));
        ByteBuffer hash = ByteBuffer.wrap(digester.digest(arguments.utf8(1)));
        return uuid(hash.getLong(), hash.getLong(), 5);
    }

    /** Sets the version and variant bits of RFC 4122. */
    private static Value uuid(long high, long low, long version) {
        return Value.of(new UUID((high & ~0xF000L) | (version << 12), (low & (-1L >>> 2)) | Long.MIN_VALUE).toString());
    }
}
