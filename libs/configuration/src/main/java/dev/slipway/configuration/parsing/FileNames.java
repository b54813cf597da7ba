package dev.slipway.configuration.parsing;

import dev.slipway.configuration.files.FileTree;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Which files of a directory are configuration, and of what kind. */
final class FileNames {
    private static final Pattern CONFIGURATION = Pattern.compile("(?s)([^.].*)\\.(tf|tofu)(\\.json)?");

    private FileNames() {}

    /** OpenTofu's {@code x.tofu} takes the place of {@code x.tf}, and {@code x.tofu.json} that of {@code x.tf.json}. */
    static List<FileTree.Entry> configuration(List<FileTree.Entry> entries) {
        Set<String> names =
                entries.stream().map(entry -> baseName(entry.path())).collect(Collectors.toSet());
        return entries.stream()
                .filter(entry -> {
                    Matcher name = CONFIGURATION.matcher(baseName(entry.path()));
                    return name.matches()
                            && (name.group(2).equals("tofu")
                                    || !names.contains(
                                            name.group(1) + (isJson(entry.path()) ? ".tofu.json" : ".tofu")));
                })
                .toList();
    }

    static boolean isJson(String path) {
        return path.endsWith(".json");
    }

    static boolean isOverride(String path) {
        Matcher name = CONFIGURATION.matcher(baseName(path));
        return name.matches()
                && (name.group(1).equals("override") || name.group(1).endsWith("_override"));
    }

    private static String baseName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
