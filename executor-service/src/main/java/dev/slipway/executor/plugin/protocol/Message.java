package dev.slipway.executor.plugin.protocol;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A protocol buffer whose fields are read and written by number. A field that holds a message stays unparsed until it
 * is asked for. Bytes that are no message give an {@link IllegalArgumentException}.
 */
public final class Message {
    private static final int ENTRY_KEY = 1;
    private static final int ENTRY_VALUE = 2;

    /** It has {@code bytes} or a {@code number}, by its {@code tag}. */
    private record Field(int tag, ByteString bytes, long number) {}

    private final List<Field> fields = new ArrayList<>();

    public static Message parse(ByteString bytes) {
        Message message = new Message();
        CodedInputStream in = bytes.newCodedInput();
        in.enableAliasing(true);
        try {
            for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
                switch (WireFormat.getTagWireType(tag)) {
                    case WireFormat.WIRETYPE_LENGTH_DELIMITED -> message.fields.add(new Field(tag, in.readBytes(), 0));
                    case WireFormat.WIRETYPE_VARINT ->
                        message.fields.add(new Field(tag, ByteString.EMPTY, in.readInt64()));
                    default -> in.skipField(tag);
                }
            }
        } catch (IOException e) {
            throw new IllegalArgumentException("a message is not a protocol buffer", e);
        }
        return message;
    }

    public Message with(int field, ByteString bytes) {
        fields.add(new Field(field << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED, bytes, 0));
        return this;
    }

    public Message with(int field, String text) {
        return with(field, ByteString.copyFromUtf8(text));
    }

    public Message with(int field, Message inner) {
        return with(field, inner.encode());
    }

    public Message with(int field, long number) {
        fields.add(new Field(field << 3 | WireFormat.WIRETYPE_VARINT, ByteString.EMPTY, number));
        return this;
    }

    /** Adds one entry to a field that is a map. */
    public Message withEntry(int field, String key, ByteString value) {
        return with(field, new Message().with(ENTRY_KEY, key).with(ENTRY_VALUE, value));
    }

    public boolean has(int field) {
        return last(field).isPresent();
    }

    public ByteString bytes(int field) {
        return last(field).map(Field::bytes).orElse(ByteString.EMPTY);
    }

    public String text(int field) {
        return bytes(field).toStringUtf8();
    }

    public long number(int field) {
        return last(field).map(Field::number).orElse(0L);
    }

    public boolean flag(int field) {
        return number(field) != 0;
    }

    /** An empty one if the field is not set. */
    public Message message(int field) {
        return parse(bytes(field));
    }

    public List<Message> messages(int field) {
        return fields.stream()
                .filter(each -> WireFormat.getTagFieldNumber(each.tag()) == field)
                .map(each -> parse(each.bytes()))
                .toList();
    }

    public Map<String, ByteString> entries(int field) {
        Map<String, ByteString> entries = new HashMap<>();
        messages(field).forEach(entry -> entries.put(entry.text(ENTRY_KEY), entry.bytes(ENTRY_VALUE)));
        return entries;
    }

    public ByteString encode() {
        ByteString.Output bytes = ByteString.newOutput();
        CodedOutputStream out = CodedOutputStream.newInstance(bytes, 256);
        try {
            for (Field field : fields) {
                out.writeUInt32NoTag(field.tag());
                if (WireFormat.getTagWireType(field.tag()) == WireFormat.WIRETYPE_VARINT) {
                    out.writeInt64NoTag(field.number());
                } else {
                    out.writeBytesNoTag(field.bytes());
                }
            }
            out.flush();
        } catch (IOException e) {
            throw new IllegalStateException("Writing to memory never fails", e);
        }
        return bytes.toByteString();
    }

    private Optional<Field> last(int field) {
        for (Field each : fields.reversed()) {
            if (WireFormat.getTagFieldNumber(each.tag()) == field) {
                return Optional.of(each);
            }
        }
        return Optional.empty();
    }
}
