package dev.slipway.hcl.eval;

import dev.slipway.hcl.function.SlashPaths;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A file source that is a map. */
final class MemoryFiles implements FileSource {
    private final Map<String, byte[]> files = new HashMap<>();

    MemoryFiles(Map<String, byte[]> files) {
        files.forEach((path, content) -> this.files.put(absolute(path), content));
    }

    @Override
    public byte[] read(String path) throws IOException {
        byte[] content = files.get(absolute(path));
        if (content == null) {
            throw new NoSuchFileException(path);
        }
        return content;
    }

    @Override
    public Kind kind(String path) {
        if (files.containsKey(absolute(path))) {
            return Kind.FILE;
        }
        return list(path).isEmpty() ? Kind.ABSENT : Kind.DIRECTORY;
    }

    @Override
    public List<String> list(String directory) {
        String absolute = absolute(directory);
        String prefix = absolute.endsWith("/") ? absolute : absolute + "/";
        return files.keySet().stream()
                .filter(path -> path.startsWith(prefix))
                .map(path -> path.substring(prefix.length()))
                .toList();
    }

    @Override
    public String absolute(String path) {
        return SlashPaths.clean("/" + path);
    }

    @Override
    public String expandHome(String path) {
        return path;
    }
}
