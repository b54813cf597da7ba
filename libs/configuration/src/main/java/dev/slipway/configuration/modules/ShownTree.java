package dev.slipway.configuration.modules;

import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.Workspace;
import java.util.List;
import java.util.Optional;

/** A bundle under the paths that its user knows, so that a message names {@code ../a/main.tf} and not its place there. */
public record ShownTree(Workspace workspace) implements FileTree {
    @Override
    public Optional<Entry> entry(String path) {
        return workspace.tree().entry(inBundle(path)).map(this::shown);
    }

    @Override
    public List<Entry> below(String directory) {
        return workspace.tree().below(inBundle(directory)).stream()
                .map(this::shown)
                .toList();
    }

    @Override
    public List<Entry> children(String directory) {
        return workspace.tree().children(inBundle(directory)).stream()
                .map(this::shown)
                .toList();
    }

    @Override
    public byte[] read(String path) {
        return workspace.tree().read(inBundle(path));
    }

    private String inBundle(String path) {
        return workspace.bundlePath("./" + path);
    }

    private Entry shown(Entry entry) {
        return new Entry(workspace.shownPath(entry.path()), entry.kind(), entry.size(), entry.target());
    }
}
