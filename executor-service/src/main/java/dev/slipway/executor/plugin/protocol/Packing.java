package dev.slipway.executor.plugin.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.slipway.configuration.state.TypedJson;
import dev.slipway.contracts.Json;
import dev.slipway.hcl.value.BoolValue;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.NullValue;
import dev.slipway.hcl.value.NumberValue;
import dev.slipway.hcl.value.Numbers;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.UnknownValue;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePackException;
import org.msgpack.core.MessagePacker;
import org.msgpack.core.MessageUnpacker;
import org.msgpack.value.ValueType;

/**
 * Values in the {@code DynamicValue} message: MessagePack that is read by a type, where an extension is an unknown.
 * Marks and refinements do not travel. What does not fit gives an {@link IllegalArgumentException} that quotes no value.
 */
public final class Packing {
    private static final int MESSAGE_PACK = 1;
    private static final int JSON = 2;
    private static final MessagePack.PackerConfig PACKER = new MessagePack.PackerConfig().withBufferSize(1024);

    private Packing() {}

    public static Message wrap(Value value, Type type) {
        try (MessageBufferPacker out = PACKER.newBufferPacker()) {
            write(value, type, out);
            return new Message().with(MESSAGE_PACK, UnsafeByteOperations.unsafeWrap(out.toByteArray()));
        } catch (IOException e) {
            throw new IllegalStateException("Writing to memory never fails", e);
        }
    }

    /** An empty message is a null. */
    public static Value unwrap(Message wrapped, Type type) {
        ByteString packed = wrapped.bytes(MESSAGE_PACK);
        if (packed.isEmpty()) {
            String json = wrapped.text(JSON);
            return json.isEmpty() ? Value.nullOf(type) : TypedJson.read(Json.read(json, JsonNode.class), type);
        }
        try (MessageUnpacker in = MessagePack.newDefaultUnpacker(packed.toByteArray())) {
            return read(in, type);
        } catch (IOException | MessagePackException e) {
            throw new IllegalArgumentException("a value does not have the type that the schema gives it", e);
        }
    }

    private static void write(Value value, Type declared, MessagePacker out) throws IOException {
        if (declared.equals(Type.DYNAMIC) && !value.type().equals(Type.DYNAMIC)) {
            byte[] type = ValueJson.encodeType(value.type()).getBytes(UTF_8);
            out.packArrayHeader(2).packBinaryHeader(type.length).writePayload(type);
            write(value, value.type(), out);
            return;
        }
        switch (value) {
            case NullValue absent -> out.packNil();
            case UnknownValue unknown ->
                out.packExtensionTypeHeader((byte) 0, 1).writePayload(new byte[1]);
            case StringValue string -> out.packString(string.value());
            case BoolValue bool -> out.packBoolean(bool.value());
            case NumberValue number -> writeNumber(number.value(), out);
            case SequenceValue sequence -> {
                List<Value> elements = sequence.elements();
                out.packArrayHeader(elements.size());
                for (int i = 0; i < elements.size(); i++) {
                    Value element = elements.get(i);
                    write(
                            element,
                            declared instanceof Type.TupleType tuple
                                    ? tuple.elements().get(i)
                                    : elementType(declared, element),
                            out);
                }
            }
            case MappingValue mapping -> writeMapping(mapping.attributes(), declared, out);
        }
    }

    private static void writeMapping(Map<String, Value> entries, Type declared, MessagePacker out) throws IOException {
        if (declared instanceof Type.ObjectType object) {
            out.packMapHeader(object.attributes().size());
            for (Map.Entry<String, Type> attribute : object.attributes().entrySet()) {
                out.packString(attribute.getKey());
                write(entries.getOrDefault(attribute.getKey(), Value.nullValue()), attribute.getValue(), out);
            }
            return;
        }
        out.packMapHeader(entries.size());
        for (Map.Entry<String, Value> entry : entries.entrySet()) {
            out.packString(entry.getKey());
            write(entry.getValue(), elementType(declared, entry.getValue()), out);
        }
    }

    private static Type elementType(Type declared, Value element) {
        return declared instanceof Type.CollectionType collection ? collection.element() : element.type();
    }

    /** A string keeps every digit of what no 64-bit integer holds. */
    private static void writeNumber(BigDecimal number, MessagePacker out) throws IOException {
        if (Numbers.isInfinite(number)) {
            out.packDouble(number.signum() * Double.POSITIVE_INFINITY);
        } else if (number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE) {
            out.packLong(number.longValueExact());
        } else {
            out.packString(number.toPlainString());
        }
    }

    private static Value read(MessageUnpacker in, Type type) throws IOException {
        if (in.tryUnpackNil()) {
            return Value.nullOf(type);
        }
        if (in.getNextFormat().getValueType() == ValueType.EXTENSION) {
            in.skipValue();
            return Value.unknown(type);
        }
        return switch (type) {
            case Type.Primitive primitive ->
                switch (primitive) {
                    case STRING -> Value.of(in.unpackString());
                    case BOOL -> Value.of(in.unpackBoolean());
                    case NUMBER -> Value.of(readNumber(in));
                    case DYNAMIC -> {
                        require(in.unpackArrayHeader() == 2, "a value has no type beside it");
                        yield read(in, ValueJson.decodeType(in.unpackString()));
                    }
                };
            case Type.ListType list -> {
                List<Value> elements = readElements(in, in.unpackArrayHeader(), index -> list.element());
                yield Value.list(commonType(elements, list.element()), elements);
            }
            case Type.SetType set -> {
                List<Value> elements = readElements(in, in.unpackArrayHeader(), index -> set.element());
                yield Value.set(commonType(elements, set.element()), elements);
            }
            case Type.TupleType tuple -> {
                require(in.unpackArrayHeader() == tuple.elements().size(), "a tuple has another length than its type");
                yield Value.tuple(readElements(in, tuple.elements().size(), tuple.elements()::get));
            }
            case Type.MapType map -> {
                Map<String, Value> entries = readEntries(in, key -> map.element());
                yield Value.map(commonType(entries.values(), map.element()), entries);
            }
            case Type.ObjectType object -> {
                Map<String, Value> attributes = readEntries(in, name -> attributeType(object, name));
                object.attributes()
                        .forEach((name, part) -> attributes.computeIfAbsent(name, any -> Value.nullOf(part)));
                yield Value.object(attributes);
            }
        };
    }

    private static Type attributeType(Type.ObjectType object, String name) {
        Type type = object.attributes().get(name);
        if (type == null) {
            throw new IllegalArgumentException("an object has an attribute that the schema lacks");
        }
        return type;
    }

    private static BigDecimal readNumber(MessageUnpacker in) throws IOException {
        return switch (in.getNextFormat().getValueType()) {
            case INTEGER -> new BigDecimal(in.unpackBigInteger());
            case FLOAT -> {
                double number = in.unpackDouble();
                yield Double.isInfinite(number) ? Numbers.infinity(number < 0 ? -1 : 1) : BigDecimal.valueOf(number);
            }
            default ->
                Numbers.parse(in.unpackString())
                        .orElseThrow(() -> new IllegalArgumentException("a text stands in place of a number"));
        };
    }

    private static List<Value> readElements(MessageUnpacker in, int count, IntFunction<Type> types) throws IOException {
        List<Value> elements = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            elements.add(read(in, types.apply(i)));
        }
        return elements;
    }

    private static Map<String, Value> readEntries(MessageUnpacker in, Function<String, Type> types) throws IOException {
        Map<String, Value> entries = new HashMap<>();
        for (int left = in.unpackMapHeader(); left > 0; left--) {
            String key = in.unpackString();
            entries.put(key, read(in, types.apply(key)));
        }
        return entries;
    }

    private static Type commonType(Collection<Value> elements, Type declared) {
        List<Type> types = elements.stream().map(Value::type).distinct().toList();
        require(types.size() < 2, "the elements of a collection have different types");
        return types.isEmpty() ? declared : types.getFirst();
    }

    private static void require(boolean condition, String fault) {
        if (!condition) {
            throw new IllegalArgumentException(fault);
        }
    }
}
