package dev.slipway.executor.plugin.supply;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A directory of plugins in either of Terraform's layouts. */
record Mirror(Path root) {
    private static final String ARCHIVE_END = "_" + Platform.NAME + ".zip";

    /** One release for this platform: a zip file if it is {@code packed}, and otherwise a directory. */
    record Offer(Version version, Path path, boolean packed) {}

    /** Of two for one version, the unpacked comes first. */
    List<Offer> offers(Source source) throws IOException {
        Path directory = root.resolve(source.address());
        List<Offer> offers = new ArrayList<>();
        if (!Files.isDirectory(directory)) {
            return offers;
        }
        String start = source.program() + "_";
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
            for (Path entry : entries) {
                String name = directory.relativize(entry).toString();
                if (name.startsWith(start) && name.substring(start.length()).endsWith(ARCHIVE_END)) {
                    Version.parse(name.substring(start.length(), name.length() - ARCHIVE_END.length()))
                            .ifPresent(version -> offers.add(new Offer(version, entry, true)));
                } else if (Files.isDirectory(entry.resolve(Platform.NAME))) {
                    Version.parse(name)
                            .ifPresent(version -> offers.add(new Offer(version, entry.resolve(Platform.NAME), false)));
                }
            }
        }
        offers.sort(Comparator.comparing(Offer::packed));
        return offers;
    }

    Path archive(Source source, Version version) {
        return root.resolve(source.address()).resolve(source.program() + "_" + version + ARCHIVE_END);
    }
}
