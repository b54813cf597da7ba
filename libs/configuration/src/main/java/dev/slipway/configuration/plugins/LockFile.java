package dev.slipway.configuration.plugins;

import dev.slipway.configuration.Limits;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.decoding.Constants;
import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.TextFiles;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.ParseResult;
import dev.slipway.hcl.syntax.Parser;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The versions and hashes that {@code terraform init} or {@code tofu init} chose. Slipway never writes the file. */
final class LockFile {
    static final String NAME = ".terraform.lock.hcl";

    private static final Pattern VERSION = Pattern.compile("\\d++\\.\\d++\\.\\d++(-[\\w.-]++)?(\\+[\\w.-]++)?");

    record Entry(String source, String version, List<String> hashes, SourceRange range) {}

    private final List<Entry> entries;

    private LockFile(List<Entry> entries) {
        this.entries = entries;
    }

    /** Throws a {@link DiagnosticException} for a damaged one: to pass it over would be to run what it forbids. */
    static LockFile read(FileTree files, Limits limits) {
        Optional<FileTree.Entry> file = files.entry(NAME).filter(entry -> entry.kind() != FileTree.Kind.DIRECTORY);
        if (file.isEmpty()) {
            return new LockFile(List.of());
        }
        ParseResult parsed = Parser.parseFile(NAME, TextFiles.read(files, file.get(), limits.fileBytes()));
        if (parsed.hasErrors()) {
            throw new DiagnosticException(parsed.diagnostics());
        }
        return new LockFile(parsed.body().blocksOfType("provider").stream()
                .map(LockFile::entry)
                .toList());
    }

    /** A directory that both programs have initialised may lock a provider once for each registry. */
    Optional<Entry> find(String source) {
        return entries.stream()
                .filter(entry -> ProviderSources.canonical(entry.source()).equals(ProviderSources.canonical(source)))
                .min(Comparator.comparing(entry -> !entry.source().equals(source)));
    }

    private static Entry entry(Block block) {
        Optional<String> version =
                value(block, "version", Type.STRING).map(Value::asString).filter(VERSION.asMatchPredicate());
        List<Value> hashes = value(block, "hashes", Type.list(Type.STRING))
                .map(Value::elements)
                .orElse(List.of());
        if (block.labels().size() != 1 || version.isEmpty() || hashes.stream().anyMatch(Value::isNull)) {
            throw DiagnosticException.error(
                    "Invalid lock file",
                    "Each provider block has a source address as its label, a version such as \"3.2.1\", and a list of hashes.",
                    block.headerRange());
        }
        return new Entry(
                ProviderSources.complete(block.labels().getFirst()),
                version.get(),
                hashes.stream().map(Value::asString).toList(),
                block.headerRange());
    }

    private static Optional<Value> value(Block block, String name, Type type) {
        return block.body()
                .attribute(name)
                .map(Attribute::expression)
                .map(given -> new Argument(name, given, "").convert(Constants.evaluate(given), type, warning -> {}))
                .filter(value -> !value.isNull());
    }
}
