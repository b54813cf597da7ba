package dev.slipway.configuration.files;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** A tree of text files, with the directories that their paths imply. */
public final class MemoryTree implements FileTree {
    private final NavigableMap<String, Entry> entries = new TreeMap<>();
    private final Map<String, String> texts;

    public MemoryTree(Map<String, String> texts) {
        this(texts, Map.of());
    }

    /** Takes the text of each file, and the target of each broken link. */
    public MemoryTree(Map<String, String> texts, Map<String, String> brokenLinks) {
        this.texts = Map.copyOf(texts);
        entries.put("", new Entry("", Kind.DIRECTORY, 0, null));
        texts.forEach(
                (path, text) -> add(new Entry(path, Kind.FILE, text.getBytes(StandardCharsets.UTF_8).length, null)));
        brokenLinks.forEach((path, target) -> add(new Entry(path, Kind.BROKEN_LINK, 0, target)));
    }

    private void add(Entry entry) {
        String path = entry.path();
        entries.put(path, entry);
        for (int slash = path.indexOf('/'); slash > 0; slash = path.indexOf('/', slash + 1)) {
            entries.computeIfAbsent(path.substring(0, slash), parent -> new Entry(parent, Kind.DIRECTORY, 0, null));
        }
    }

    @Override
    public Optional<Entry> entry(String path) {
        return Optional.ofNullable(entries.get(path));
    }

    @Override
    public List<Entry> below(String directory) {
        return entries.tailMap(directory, false).values().stream()
                .filter(entry -> directory.isEmpty() || entry.path().startsWith(directory + "/"))
                .toList();
    }

    @Override
    public byte[] read(String path) {
        return Objects.requireNonNull(texts.get(path), path).getBytes(StandardCharsets.UTF_8);
    }
}
