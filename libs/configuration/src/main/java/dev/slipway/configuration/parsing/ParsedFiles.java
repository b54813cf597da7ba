package dev.slipway.configuration.parsing;

import dev.slipway.configuration.Limits;
import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.TextFiles;
import dev.slipway.configuration.legacy.Age;
import dev.slipway.configuration.legacy.OlderFiles;
import dev.slipway.configuration.overrides.Overrides;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.shapes.Shape;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.json.JsonSyntax;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.ParseResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The configuration files of one directory, and what their syntax errors may have cost. The bodies are as if written in
 * today's native syntax: JSON, override files and the forms of Terraform 0.11 are resolved.
 */
public final class ParsedFiles {
    private static final int LONGEST_EXCERPT = 80;

    /** A damaged file of more characters is not searched for names: any declaration may be in it. */
    private static final int LONGEST_SEARCHED = 1 << 20;

    /** A word that follows no dot, and so may be a declaration rather than a reference. */
    private static final Pattern WORD = Pattern.compile("(?<![.\\p{L}\\p{N}_-])[\\p{L}\\p{N}_-]++");

    private List<Body> bodies = List.of();
    private final Map<String, String> texts = new LinkedHashMap<>();
    private final List<SourceRange> damagedBlocks = new ArrayList<>();
    private final Set<String> wordsOfDamagedFiles = new HashSet<>();
    private Age age = Age.EITHER;
    private boolean anyDamaged;
    private boolean anyUnread;

    private ParsedFiles() {}

    /**
     * Reads a directory of the tree, which is "" for the root. A file's name is its path in the tree.
     *
     * @param presumedOlder whether another module has shown the configuration to be one for Terraform 0.11
     */
    public static ParsedFiles read(
            FileTree tree, String directory, Limits limits, Shape shape, boolean presumedOlder, Problems problems) {
        ParsedFiles files = new ParsedFiles();
        OlderFiles older = new OlderFiles(problems);
        List<Body> primary = new ArrayList<>();
        List<Body> overrides = new ArrayList<>();
        for (FileTree.Entry entry : FileNames.configuration(TextFiles.in(tree, directory))) {
            String name = entry.path();
            Optional<String> text = problems.attempt(() -> TextFiles.read(tree, entry, limits.fileBytes()));
            if (text.isEmpty()) {
                files.anyUnread = true;
                continue;
            }
            ParseResult result = FileNames.isJson(name)
                    ? JsonSyntax.parseFile(name, text.get(), shape, limits.nestingDepth())
                    : older.parse(name, text.get(), limits.nestingDepth(), shape);
            problems.addAll(result.diagnostics());
            files.record(name, text.get(), result);
            (FileNames.isOverride(name) ? overrides : primary).add(older.unquote(result.body()));
        }
        OlderFiles.Finished finished =
                older.finish(Overrides.apply(primary, overrides, files::mayHaveLost, problems), presumedOlder);
        files.bodies = finished.bodies();
        files.age = finished.age();
        if (files.texts.isEmpty() && !files.anyUnread) {
            problems.error(
                    "No configuration files",
                    "The directory " + (directory.isEmpty() ? "" : directory + " ")
                            + "holds no file whose name ends in .tf or .tf.json.",
                    null);
            files.anyUnread = true;
        }
        return files;
    }

    private void record(String name, String text, ParseResult result) {
        texts.put(name, text);
        if (result.hasErrors()) {
            anyDamaged = true;
            anyUnread |= text.length() > LONGEST_SEARCHED;
            if (!anyUnread) {
                WORD.matcher(text).results().forEach(word -> wordsOfDamagedFiles.add(word.group()));
            }
            result.body().blocks().stream()
                    .map(Block::range)
                    .filter(block -> result.diagnostics().stream().anyMatch(error -> holds(block, error)))
                    .forEach(damagedBlocks::add);
        }
    }

    public Map<String, String> texts() {
        return Collections.unmodifiableMap(texts);
    }

    public Age age() {
        return age;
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
