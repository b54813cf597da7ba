package dev.slipway.hcl.function;

import dev.slipway.hcl.value.Limits;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.NumberValue;
import dev.slipway.hcl.value.Numbers;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.Steps;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
import java.util.zip.GZIPInputStream;

/** Functions that encode and decode text. */
final class EncodingFunctions {
    private EncodingFunctions() {}

    static Builtin define(String name) {
        Parameter string = Parameter.STRING;
        return switch (name) {
            case "base64encode" -> Builtin.of(Type.STRING, arguments -> toBase64(arguments.utf8(0), arguments), string);
            case "base64decode" ->
                Builtin.of(Type.STRING, arguments -> text(fromBase64(arguments), StandardCharsets.UTF_8), string);
            case "base64gzip" ->
                Builtin.of(Type.STRING, arguments -> toBase64(Gzip.compress(arguments.utf8(0)), arguments), string);
            case "base64gunzip" -> Builtin.of(Type.STRING, EncodingFunctions::gunzip, string);
            case "textencodebase64" -> Builtin.of(Type.STRING, EncodingFunctions::encodeText, string, string);
            case "textdecodebase64" ->
                Builtin.of(Type.STRING, arguments -> text(fromBase64(arguments), charset(arguments)), string, string);
            case "urlencode" -> Builtin.of(Type.STRING, EncodingFunctions::encodeUrl, string);
            case "urldecode" -> Builtin.ofString(EncodingFunctions::decodeUrl);
            case "jsonencode" ->
                Builtin.of(Type.STRING, EncodingFunctions::encodeJson, Parameter.ANY.orNull())
                        .estimating(Estimates::json);
            case "jsondecode" ->
                Builtin.of(Type.DYNAMIC, EncodingFunctions::decodeJson, string).unforeseeable();
            case "csvdecode" -> Builtin.of(Type.DYNAMIC, Csv::decode, string);
            case "yamldecode" ->
                Builtin.of(Type.DYNAMIC, YamlReader::decode, string).unforeseeable();
            case "yamlencode" -> Builtin.of(Type.STRING, YamlWriter::encode, Parameter.ANY.orNull());
            default -> throw Functions.notInFamily(name);
        };
    }

    static Value toBase64(byte[] bytes, Arguments arguments) {
        arguments.limits().checkStringLength(bytes.length * 4L / 3);
        return Value.of(Base64.getEncoder().encodeToString(bytes));
    }

    /** Decodes the first argument. As in Terraform, line breaks are ignored and padding is required. */
    static byte[] fromBase64(Arguments arguments) {
        String encoded = arguments.string(0).replace("\n", "").replace("\r", "");
        if (encoded.length() % 4 != 0) {
            throw new FunctionException(0, "it is not valid Base64: its length is not a multiple of four");
        }
        try {
            return Base64.getDecoder().decode(encoded);
        } catch (IllegalArgumentException e) {
            throw new FunctionException(0, "it is not valid Base64");
        }
    }

    static Optional<String> decodeStrictly(byte[] bytes, Charset charset) {
        try {
            return Optional.of(
                    charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException e) {
            return Optional.empty();
        }
    }

    static Value text(byte[] bytes, Charset charset) {
        return Value.of(decodeStrictly(bytes, charset)
                .orElseThrow(() -> new FunctionException(0, "the decoded bytes are not valid " + charset.name())));
    }

    private static Value gunzip(Arguments arguments) {
        try (InputStream unpacked = new GZIPInputStream(new ByteArrayInputStream(fromBase64(arguments)))) {
            byte[] bytes = unpacked.readNBytes(arguments.limits().maxStringLength());
            arguments.limits().checkStringLength(bytes.length + (unpacked.read() < 0 ? 0L : 1L));
            return text(bytes, StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new FunctionException(0, "it is not valid gzip data");
        }
    }

    private static Charset charset(Arguments arguments) {
        try {
            return Charset.forName(arguments.string(1));
        } catch (IllegalArgumentException e) {
            throw new FunctionException(
                    1, arguments.quote(arguments.string(1)) + " is not the name of a supported encoding");
        }
    }

    private static Value encodeText(Arguments arguments) {
        Charset charset = charset(arguments);
        if (!charset.canEncode() || !charset.newEncoder().canEncode(arguments.string(0))) {
            throw new FunctionException(0, "it has characters that the encoding cannot represent");
        }
        return toBase64(arguments.string(0).getBytes(charset), arguments);
    }

    private static Value encodeUrl(Arguments arguments) {
        long length = 0;
        for (byte each : arguments.utf8(0)) {
            length += each > 0 && (Character.isLetterOrDigit(each) || " -_.~".indexOf(each) >= 0) ? 1 : "%00".length();
        }
        arguments.limits().checkStringLength(length);
        return Value.of(URLEncoder.encode(arguments.string(0), StandardCharsets.UTF_8)
                .replace("*", "%2A")
                .replace("%7E", "~"));
    }

    private static String decodeUrl(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw new FunctionException(0, "a \"%\" must be followed by two hexadecimal digits");
        }
    }

    private static Value encodeJson(Arguments arguments) {
        return Value.of(json(arguments.get(0), arguments.limits()));
    }

    static String json(Value value, Limits limits) {
        limits.checkStringLength(value.textLength());
        limits.checkStringLength(value.textLength() + addedByEscapes(value));
        return ValueJson.encode(value);
    }

    /** Counts the escapes that take six characters, and refuses what JSON cannot hold. */
    private static long addedByEscapes(Value value) {
        return switch (value) {
            case NumberValue number
            when Numbers.isInfinite(number.value()) -> throw new FunctionException("JSON has no infinite numbers");
            case StringValue string -> addedByEscapes(string.value());
            case SequenceValue sequence ->
                sequence.elements().stream()
                        .mapToLong(EncodingFunctions::addedByEscapes)
                        .sum();
            case MappingValue mapping ->
                mapping.attributes().entrySet().stream()
                        .mapToLong(entry -> addedByEscapes(entry.getKey()) + addedByEscapes(entry.getValue()))
                        .sum();
            default -> 0;
        };
    }

    private static long addedByEscapes(String text) {
        long added = 0;
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            boolean control = character < ' ' && "\n\r\t\b\f".indexOf(character) < 0;
            added += control
                            || character == '<'
                            || character == '>'
                            || character == '&'
                            || character == 0x2028
                            || character == 0x2029
                    ? 5
                    : 0;
        }
        return added;
    }

    private static Value decodeJson(Arguments arguments) {
        arguments
                .context()
                .spend(arguments
                        .string(0)
                        .chars()
                        .mapToLong(character -> switch (character) {
                            case '{', '[' -> 2 * Steps.CONTAINER;
                            case ',' -> Steps.ENTRY;
                            default -> 0;
                        })
                        .sum());
        try {
            return ValueJson.decode(arguments.string(0), arguments.limits());
        } catch (IllegalArgumentException e) {
            throw new FunctionException(0, String.valueOf(e.getMessage()));
        }
    }
}
