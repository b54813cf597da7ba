package dev.slipway.executor.vsphere.soap;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An element of a request or a reply. vCenter insists on the order of children that its WSDL gives, so they are added
 * in that order. A path is names with dots between, and what is absent reads as empty, zero or false.
 *
 * @param type its {@code xsi:type}, or empty
 * @param refType the type of the object, if it is a reference
 */
public record Xml(String name, String type, String refType, String text, List<Xml> children) {
    public static Xml of(String name) {
        return typed(name, "");
    }

    public static Xml typed(String name, String type) {
        return new Xml(name, type, "", "", List.of());
    }

    public static Xml leaf(String name, String text) {
        return new Xml(name, "", "", text, List.of());
    }

    /** A request, to which the method's other parameters are added. */
    public static Xml method(String name, Ref target) {
        return of(name).add("_this", target);
    }

    public Xml add(Xml child) {
        return addAll(List.of(child));
    }

    public Xml add(String child, String value) {
        return add(leaf(child, value));
    }

    public Xml add(String child, long value) {
        return add(child, Long.toString(value));
    }

    public Xml add(String child, boolean value) {
        return add(child, Boolean.toString(value));
    }

    public Xml add(String child, Ref value) {
        return add(new Xml(child, "", value.type(), value.id(), List.of()));
    }

    /** Adds nothing for a reference with no id. */
    public Xml addUnlessEmpty(String child, Ref value) {
        return value.id().isEmpty() ? this : add(child, value);
    }

    public Xml addUnlessEmpty(String child, String value) {
        return value.isEmpty() ? this : add(child, value);
    }

    public Xml addEach(String child, List<String> values) {
        return addAll(values.stream().map(value -> leaf(child, value)).toList());
    }

    public Xml addAll(List<Xml> more) {
        return holding(Stream.concat(children.stream(), more.stream()).toList());
    }

    /** Puts an element at a path, under the path's last name. The elements on the way are made where they are missing. */
    public Xml addAt(String path, Xml value) {
        int dot = path.indexOf('.');
        if (dot < 0) {
            return add(value.named(path));
        }
        String first = path.substring(0, dot);
        Xml parent = child(first).addAt(path.substring(dot + 1), value);
        return has(first) ? replace(parent) : add(parent);
    }

    /** Replaces the child of the same name, if there is one. */
    public Xml replace(Xml child) {
        return holding(children.stream()
                .map(old -> old.name.equals(child.name) ? child : old)
                .toList());
    }

    public Xml replace(String child, long value) {
        return replace(leaf(child, Long.toString(value)));
    }

    public Xml without(String child) {
        return holding(children.stream().filter(old -> !old.name.equals(child)).toList());
    }

    public Xml holding(List<Xml> others) {
        return new Xml(name, type, refType, text, others);
    }

    public Xml named(String other) {
        return new Xml(other, type, refType, text, children);
    }

    public List<Xml> all(String path) {
        Stream<Xml> found = Stream.of(this);
        for (String step : path.split("\\.", -1)) {
            found = found.flatMap(parent -> parent.children.stream()).filter(child -> child.name.equals(step));
        }
        return found.toList();
    }

    public Optional<Xml> find(String path) {
        return all(path).stream().findFirst();
    }

    public boolean has(String path) {
        return find(path).isPresent();
    }

    public Xml child(String path) {
        return find(path).orElseGet(() -> of(path));
    }

    public String text(String path) {
        return child(path).text;
    }

    public long number(String path) {
        return find(path).map(found -> Long.parseLong(found.text)).orElse(0L);
    }

    public boolean flag(String path) {
        return text(path).equals("true");
    }

    public Instant time(String path) {
        return find(path)
                .map(found -> OffsetDateTime.parse(found.text).toInstant())
                .orElse(Instant.EPOCH);
    }

    public Ref ref(String path) {
        return child(path).ref();
    }

    public Ref ref() {
        return new Ref(refType, text);
    }

    public List<Ref> refs(String path) {
        return all(path).stream().map(Xml::ref).toList();
    }

    /** It leaves out the content, which may be a password. */
    @Override
    public String toString() {
        return "<" + name + ">";
    }
}
