package dev.slipway.configuration.parsing;

import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.TextFiles;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.problems.Unsupported;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.ParseResult;
import dev.slipway.hcl.syntax.Parser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The configuration files of one directory, and what their syntax errors may have cost. */
public final class ParsedFiles {
    private static final int LONGEST_EXCERPT = 80;
    private static final List<String> REFUSED_ENDINGS = List.of(".tf.json", ".tofu", ".tofu.json", "_override.tf");

    /** A word that follows no dot, and so may be a declaration rather than a reference. */
    private static final Pattern WORD = Pattern.compile("(?<![.\\p{L}\\p{N}_-])[\\p{L}\\p{N}_-]++");

    private final List<Body> bodies = new ArrayList<>();
    private final Map<String, String> texts = new LinkedHashMap<>();
    private final List<SourceRange> damagedBlocks = new ArrayList<>();
    private final Set<String> wordsOfDamagedFiles = new HashSet<>();
    private boolean anyDamaged;
    private boolean anyUnread;

    private ParsedFiles() {}

    /** Reads a directory of the bundle, which is "" for the root. A file's name is its path in the bundle. */
    public static ParsedFiles read(
            FileTree tree, String directory, long fileBytes, int nestingDepth, Problems problems) {
        ParsedFiles files = new ParsedFiles();
        for (FileTree.Entry entry : TextFiles.in(tree, directory)) {
            String name = entry.path();
            String baseName = name.substring(name.lastIndexOf('/') + 1);
            if (baseName.startsWith(".")) {
                continue;
            }
            if (baseName.equals("override.tf") || REFUSED_ENDINGS.stream().anyMatch(name::endsWith)) {
                problems.add(Unsupported.feature(
                        "The file " + name, "It reads plain .tf files only.", SourceRange.startOf(name)));
                files.anyUnread = true;
            } else if (name.endsWith(".tf")) {
                problems.attempt(() -> TextFiles.read(tree, entry, fileBytes))
                        .ifPresentOrElse(
                                text -> files.parse(name, text, nestingDepth, problems), () -> files.anyUnread = true);
            }
        }
        if (files.texts.isEmpty() && !files.anyUnread) {
            problems.error(
                    "No configuration files",
                    "The directory " + (directory.isEmpty() ? "" : directory + " ")
                            + "holds no file whose name ends in .tf.",
                    null);
            files.anyUnread = true;
        }
        return files;
    }

    private void parse(String name, String text, int nestingDepth, Problems problems) {
        ParseResult result = Parser.parseFile(name, text, nestingDepth);
        problems.addAll(result.diagnostics());
        texts.put(name, text);
        bodies.add(result.body());
        if (result.hasErrors()) {
            anyDamaged = true;
            WORD.matcher(text).results().forEach(word -> wordsOfDamagedFiles.add(word.group()));
            result.body().blocks().stream()
                    .map(Block::range)
                    .filter(block -> result.diagnostics().stream().anyMatch(error -> holds(block, error)))
                    .forEach(damagedBlocks::add);
        }
    }

    public Map<String, String> texts() {
        return Collections.unmodifiableMap(texts);
    }

    public boolean isComplete() {
        return !anyDamaged && !anyUnread;
    }

    public List<Body> bodies() {
        return bodies;
    }

    /** What else seems wrong in a block with a syntax error is mostly an echo of that error. */
    public boolean isInDamagedBlock(Diagnostic diagnostic) {
        return damagedBlocks.stream().anyMatch(block -> holds(block, diagnostic));
    }

    /** Whether a declaration of this name may be in the text that could not be read. */
    public boolean mayHaveLost(String name) {
        return anyUnread || wordsOfDamagedFiles.contains(name);
    }

    /** The start of the text at a place, on one line. */
    public String excerpt(SourceRange range) {
        int start = range.start().offset();
        int end = Math.min(range.end().offset(), start + LONGEST_EXCERPT);
        String line = texts.getOrDefault(range.file(), "")
                .substring(start, end)
                .lines()
                .findFirst()
                .orElse("");
        return start + line.length() < range.end().offset() ? line + "..." : line;
    }

    private static boolean holds(SourceRange block, Diagnostic diagnostic) {
        SourceRange place = diagnostic.range();
        return place != null
                && place.file().equals(block.file())
                && place.start().offset() >= block.start().offset()
                && place.start().offset() <= block.end().offset();
    }
}
