package dev.slipway.configuration.modules;

import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.blocks.ModuleOrigin;
import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.TextFiles;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.function.SlashPaths;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows local sources, and looks up the others in the list that {@code tofu get} or {@code terraform get} left. */
public final class ModuleLocator {
    private static final String MANIFEST = ".terraform/modules/modules.json";
    private static final String REMEDY = " Run \"tofu get\" or \"terraform get\" in the configuration's directory.";

    private static final Pattern CONFIGURATION_FILE = Pattern.compile("\\.(tf|tofu)(\\.json)?$");

    private final Workspace workspace;
    private final long fileBytes;
    private @Nullable Map<String, Download> downloads;

    private record Download(String source, String version, String directory) {}

    public ModuleLocator(Workspace workspace, long fileBytes) {
        this.workspace = workspace;
        this.fileBytes = fileBytes;
    }

    /** Throws a {@link DiagnosticException} if there is no such directory, or the module may not use it. */
    public ModuleOrigin locate(
            ModulePath path, ModuleOrigin caller, SourceAddress source, Optional<VersionConstraint> version) {
        if (source.isBareName()) {
            throw DiagnosticException.error(
                    "Invalid module source",
                    "A source is a path that starts with ./ or ../, a registry address or a URL. Did you mean \"./"
                            + source.text() + "\"?",
                    source.range());
        }
        if (version.isPresent() && !source.isRegistry()) {
            throw DiagnosticException.error(
                    "Invalid version", "Only a module from a registry can have a version.", source.range());
        }
        return source.isLocal() ? local(caller, source) : downloaded(path, source, version);
    }

    private ModuleOrigin local(ModuleOrigin caller, SourceAddress source) {
        String directory =
                SlashPaths.clean(caller.directory() + "/" + source.text().replace('\\', '/'));
        if (caller.downloaded() && ConfinedFiles.isOutside(workspace, "./" + directory)) {
            throw DiagnosticException.error("Module outside the configuration", ConfinedFiles.RULE, source.range());
        }
        if (!hasFiles(directory)) {
            throw DiagnosticException.error(
                    "Module not found",
                    "There is no directory " + directory
                            + " with configuration files. A source starts at the directory of the file that holds it."
                            + (caller.downloaded() ? REMEDY : ""),
                    source.range());
        }
        return new ModuleOrigin(directory, caller.downloaded());
    }

    private ModuleOrigin downloaded(ModulePath path, SourceAddress source, Optional<VersionConstraint> version) {
        Download download = downloads(source.range()).get(String.join(".", path.calls()));
        if (download == null) {
            throw notDownloaded(path + " has not been downloaded.", source);
        }
        if (!source.means(download.source())) {
            throw notDownloaded("The source of " + path + " has changed since it was downloaded.", source);
        }
        if (version.filter(constraint -> !constraint.allows(download.version())).isPresent()) {
            throw notDownloaded(
                    "The download of " + path + " has the version \"" + download.version()
                            + "\", which the block no longer allows.",
                    source);
        }
        String directory = SlashPaths.clean(download.directory().replace('\\', '/'));
        if (directory.startsWith("/") || ConfinedFiles.isOutside(workspace, "./" + directory)) {
            throw notDownloaded(MANIFEST + " places " + path + " outside the configuration's directory.", source);
        }
        if (!hasFiles(directory)) {
            throw notDownloaded("The files of " + path + " are missing from " + directory + ".", source);
        }
        return new ModuleOrigin(directory, true);
    }

    private boolean hasFiles(String directory) {
        return workspace.tree().children(workspace.bundlePath("./" + directory)).stream()
                .map(FileTree.Entry::path)
                .anyMatch(CONFIGURATION_FILE.asPredicate());
    }

    private Map<String, Download> downloads(SourceRange range) {
        if (downloads == null) {
            downloads = workspace
                    .tree()
                    .entry(MANIFEST)
                    .filter(entry -> entry.kind() == FileTree.Kind.FILE)
                    .map(entry -> parse(TextFiles.read(workspace.tree(), entry, fileBytes), range))
                    .orElse(Map.of());
        }
        return downloads;
    }

    private static Map<String, Download> parse(String json, SourceRange range) {
        try {
            Map<String, Download> found = new HashMap<>();
            for (Value module : ValueJson.decode(json)
                    .attribute("Modules")
                    .orElseGet(() -> Value.tuple(List.of()))
                    .elements()) {
                found.put(
                        text(module, "Key"),
                        new Download(text(module, "Source"), text(module, "Version"), text(module, "Dir")));
            }
            return found;
        } catch (IllegalArgumentException | IllegalStateException | ArithmeticException e) {
            throw DiagnosticException.error(
                    "Module not downloaded", MANIFEST + " is damaged. Remove it." + REMEDY, range);
        }
    }

    private static String text(Value module, String name) {
        return module.attribute(name).map(Value::asString).orElse("");
    }

    private static DiagnosticException notDownloaded(String cause, SourceAddress source) {
        return DiagnosticException.error("Module not downloaded", cause + REMEDY, source.range());
    }
}
