package dev.slipway.executor.vsphere.vcenter;

import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.vsphere.soap.Connection;
import dev.slipway.executor.vsphere.soap.Faults;
import dev.slipway.executor.vsphere.soap.Ref;
import dev.slipway.executor.vsphere.soap.Xml;
import dev.slipway.hcl.value.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds objects by their names and paths. */
public final class Inventory {
    private static final int MOST_NAMED = 10;
    private static final List<Xml> DOWN = List.of(
            traversal("children", "Folder", "childEntity", "children", "rootPool"),
            traversal("rootPool", "ComputeResource", "resourcePool", "pools"),
            traversal("pools", "ResourcePool", "resourcePool", "pools"));
    private static final List<Xml> UP = List.of(traversal("up", "ManagedEntity", "parent", "up"));

    /** An object, with the names that lead to it from where the search began, as vCenter spells them. */
    public record Entry(Ref ref, List<String> path) {
        public String name() {
            return path.getLast();
        }
    }

    private final Connection connection;
    private final Collector collector;
    /** A fleet shares a few folders and pools, and a session is short. */
    private final Map<Ref, List<Entry>> ancestries = new ConcurrentHashMap<>();

    Inventory(Connection connection, Collector collector) {
        this.connection = connection;
        this.collector = collector;
    }

    /** The one object that a name means. */
    public Ref find(Kind kind, String name, String datacenterId, Call call) {
        return only(kind, name, search(kind, name, datacenterId, call));
    }

    /** A name is a full path, the path from the datacenter's folder, or the end of one, in which {@code *} is any text. */
    public List<Entry> search(Kind kind, String name, String datacenterId, Call call) {
        if (name.startsWith("/")) {
            List<String> path = Names.segments(name).stream().map(Names::escape).toList();
            Xml request = Xml.method("FindByInventoryPath", searchIndex()).add("inventoryPath", String.join("/", path));
            return connection.ask(request, call).refs("returnval").stream()
                    .filter(kind::includes)
                    .map(found -> new Entry(found, path))
                    .toList();
        }
        List<Entry> all = list(kind, datacenterId, call);
        List<String> wanted = Names.segments(name);
        List<Entry> exact = all.stream()
                .filter(entry -> name.contains("/") && Names.same(String.join("/", entry.path()), name))
                .toList();
        return !exact.isEmpty()
                ? exact
                : all.stream()
                        .filter(entry -> Names.same(entry.name(), name) || endsWith(entry.path(), wanted))
                        .toList();
    }

    public static Ref only(Kind kind, String name, List<Entry> found) {
        if (found.isEmpty()) {
            throw new ProviderException(
                    "not_found", "vCenter has no " + kind.noun + " " + Text.quote(name) + " that this user can see.");
        }
        if (found.size() > 1) {
            throw new ProviderException(
                    "ambiguous",
                    Text.quote(name) + " could be any of " + found.size() + " " + kind.noun + "s. Choose one: "
                            + found.stream()
                                    .limit(MOST_NAMED)
                                    .map(entry -> String.join("/", entry.path()) + " (" + entry.ref() + ")")
                                    .sorted()
                                    .collect(Collectors.joining(", "))
                            + ".");
        }
        return found.getFirst().ref();
    }

    /** With no id, it looks in the only datacenter. */
    public List<Entry> list(Kind kind, String datacenterId, Call call) {
        Ref top = kind == Kind.DATACENTER
                ? connection.content().ref("rootFolder")
                : folderOf(datacenter(datacenterId, call), kind, call);
        Map<Ref, Xml> entities = collector.walk(top, DOWN, call);
        return entities.keySet().stream()
                .filter(kind::includes)
                .map(entity -> new Entry(entity, path(entity, top, entities)))
                .toList();
    }

    public Ref datacenter(String id, Call call) {
        if (!id.isEmpty()) {
            return new Ref("Datacenter", id);
        }
        List<Entry> all = list(Kind.DATACENTER, "", call);
        if (all.size() != 1) {
            throw new ProviderException(
                    "ambiguous",
                    "vCenter shows this user " + all.size()
                            + " datacenters, so the block must say which one it means.");
        }
        return all.getFirst().ref();
    }

    public Optional<Ref> child(Ref parent, String name, Call call) {
        return connection
                .ask(
                        Xml.method("FindChild", searchIndex())
                                .add("entity", parent)
                                .add("name", Names.escape(name)),
                        call)
                .find("returnval")
                .map(Xml::ref);
    }

    /** By the BIOS UUID, or else by the instance UUID that is vCenter's own. */
    public Optional<Ref> machine(String uuid, boolean instance, Call call) {
        Xml request = Xml.method("FindByUuid", searchIndex())
                .add("uuid", uuid)
                .add("vmSearch", true)
                .add("instanceUuid", instance);
        return connection.ask(request, call).find("returnval").map(Xml::ref);
    }

    /** A folder of machines, in the datacenter that the pool is in. */
    public Ref machineFolder(Ref pool, String path, Call call) {
        Entry datacenter = ancestry(pool, call).stream()
                .filter(ancestor -> Kind.DATACENTER.includes(ancestor.ref()))
                .findFirst()
                .orElseThrow(() -> new ProviderException(
                        "not_found", "This user cannot see the datacenter of the resource pool " + pool + "."));
        Ref folder = folderOf(datacenter.ref(), Kind.MACHINE, call);
        for (String name : Names.segments(path)) {
            folder = child(folder, name, call)
                    .filter(found -> found.type().equals("Folder"))
                    .orElseThrow(() -> new ProviderException(
                            "not_found",
                            "The datacenter " + datacenter.name() + " has no folder " + Text.quote(path)
                                    + " for machines."));
        }
        return folder;
    }

    /** The reverse of {@link #machineFolder}. It is absent if the user cannot see all the way up. */
    public Optional<String> machineFolderPath(Ref folder, Call call) {
        List<Entry> ancestry = ancestry(folder, call);
        List<Entry> folders = ancestry.stream()
                .takeWhile(ancestor -> !Kind.DATACENTER.includes(ancestor.ref()))
                .toList();
        return folders.size() == ancestry.size()
                ? Optional.empty()
                : Optional.of(
                        folders.reversed().stream().skip(1).map(Entry::name).collect(Collectors.joining("/")));
    }

    /** As vCenter spells it. */
    public String name(Ref entity, Call call) {
        return ancestry(entity, call).getFirst().name();
    }

    /** The entity itself, its parent, and so on. */
    private List<Entry> ancestry(Ref entity, Call call) {
        List<Entry> known = ancestries.get(entity);
        if (known != null) {
            return known;
        }
        Map<Ref, Xml> entities = collector.walk(entity, UP, call);
        List<Entry> line = new ArrayList<>();
        Ref next = entity;
        for (Xml found = entities.remove(next); found != null; found = entities.remove(next)) {
            line.add(new Entry(next, List.of(found.text("name"))));
            next = found.ref("parent");
        }
        if (line.isEmpty()) {
            throw new ProviderException(
                    Faults.NOT_FOUND,
                    "vCenter has no " + entity.type() + " with the id " + Text.quote(entity.id()) + ".");
        }
        ancestries.put(entity, line);
        return line;
    }

    private Ref folderOf(Ref datacenter, Kind kind, Call call) {
        return collector.get(datacenter, call, kind.folder).ref(kind.folder);
    }

    private Ref searchIndex() {
        return connection.content().ref("searchIndex");
    }

    private static List<String> path(Ref entity, Ref top, Map<Ref, Xml> entities) {
        List<String> names = new ArrayList<>();
        for (Xml next = entities.get(entity);
                next != null;
                next = next.ref("parent").equals(top) ? null : entities.get(next.ref("parent"))) {
            names.addFirst(next.text("name"));
        }
        return names;
    }

    private static boolean endsWith(List<String> path, List<String> patterns) {
        int offset = path.size() - patterns.size();
        return offset >= 0
                && !patterns.isEmpty()
                && IntStream.range(0, patterns.size())
                        .allMatch(i -> matches(Names.unescape(path.get(offset + i)), Names.unescape(patterns.get(i))));
    }

    private static boolean matches(String name, String pattern) {
        List<String> parts = List.of(pattern.split("\\*", -1));
        if (parts.size() == 1 || !name.startsWith(parts.getFirst())) {
            return name.equals(pattern);
        }
        int position = parts.getFirst().length();
        for (String part : parts.subList(1, parts.size() - 1)) {
            int found = name.indexOf(part, position);
            if (found < 0) {
                return false;
            }
            position = found + part.length();
        }
        return name.substring(position).endsWith(parts.getLast());
    }

    private static Xml traversal(String name, String type, String property, String... onward) {
        return Xml.typed("selectSet", "TraversalSpec")
                .add("name", name)
                .add("type", type)
                .add("path", property)
                .add("skip", false)
                .addAll(Stream.of(onward)
                        .map(next -> Xml.typed("selectSet", "SelectionSpec").add("name", next))
                        .toList());
    }
}
