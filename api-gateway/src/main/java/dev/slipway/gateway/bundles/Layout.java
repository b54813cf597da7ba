package dev.slipway.gateway.bundles;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.bundle.Blobs;
import dev.slipway.contracts.bundle.BundleEntry;
import dev.slipway.contracts.bundle.BundleWriter;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.gateway.http.SizeLimit;
import dev.slipway.hcl.value.Text;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Gives each file its place in a bundle, and refuses one that has none there or that is past a limit. */
final class Layout {
    private static final int PERMISSIONS = 0777;
    private static final int LONGEST_PATH = 4096;
    private static final int LONGEST_QUOTE = 200;

    /** Every service holds all of a bundle's paths in memory. */
    private static final int USUAL_PATH = 512;

    private final SizeLimit unpacked;
    private final SizeLimit files;
    private final SizeLimit paths;
    private final Set<String> seen = new HashSet<>();
    private final BundleWriter writer;
    private final Links links;
    private long bytes;
    private long pathCharacters;

    Layout(Blobs blobs, SizeLimit unpacked, SizeLimit files) {
        this.unpacked = unpacked;
        this.files = files;
        this.paths =
                new SizeLimit(files.subject(), files.most() * USUAL_PATH, "characters in its paths", files.setting());
        this.writer = new BundleWriter(blobs, this::count);
        this.links = new Links(writer);
    }

    void file(String name, int mode, InputStream content) throws IOException {
        writer.file(place(name, false), mode & PERMISSIONS, content);
    }

    void directory(String name, int mode) {
        writer.directory(place(name, true), mode & PERMISSIONS);
    }

    void brokenLink(String name, String target) {
        placeLink(name, target);
    }

    void symbolicLink(String name, String target) {
        String path = placeLink(name, target);
        Optional<String> inside = normalise(target.startsWith("/") ? target : path + "/../" + target);
        // Terraform links its plugins from a shared cache, and Slipway reads none of them.
        if (inside.isPresent() || !("/" + path).matches("(?s).*/\\.terraform/(providers|plugins)/.*")) {
            links.add(path, inside.orElseThrow(() -> leadsOutside(path, target)));
        }
    }

    void hardLink(String name, String target) {
        String path = placeLink(name, target);
        links.add(path, normalise(target).orElseThrow(() -> leadsOutside(path, target)));
    }

    /** Returns the bundle's id. */
    String finish() {
        links.follow();
        return writer.finish();
    }

    static String quote(String name) {
        return Text.quote(name.length() > LONGEST_QUOTE ? name.substring(0, LONGEST_QUOTE) + "..." : name);
    }

    /** A file counts once for each of its names, since that is what a host or an executor receives. */
    private void count(BundleEntry entry) {
        bytes += entry.size();
        unpacked.check(bytes);
        if (!entry.path().isEmpty() && seen.add(entry.path())) {
            files.check(seen.size());
            pathCharacters += entry.path().length();
        }
        pathCharacters += requireNonNullElse(entry.target(), "").length();
        paths.check(pathCharacters);
    }

    private String placeLink(String name, String target) {
        String path = place(name, false);
        writer.brokenLink(path, target);
        return path;
    }

    private String place(String name, boolean directory) {
        if (name.length() > LONGEST_PATH) {
            throw Parameters.bad("The path " + quote(name) + " has more than " + LONGEST_PATH + " characters.");
        }
        String path = normalise(name)
                .filter(inside -> directory || !inside.isEmpty())
                .orElseThrow(
                        () -> Parameters.bad(quote(name) + " is not a path inside the configuration's directory."));
        // What lies above a path that is there already was checked when that was placed.
        boolean known = checkKind(path, directory);
        for (int slash = path.lastIndexOf('/'); slash > 0 && !known; slash = path.lastIndexOf('/', slash - 1)) {
            known = checkKind(path.substring(0, slash), true);
        }
        return path;
    }

    /** Tells whether the path is taken. */
    private boolean checkKind(String path, boolean directory) {
        Optional<BundleEntry.Kind> kind = writer.entry(path).map(BundleEntry::kind);
        if (kind.isPresent() && (kind.get() == BundleEntry.Kind.DIRECTORY) != directory) {
            String other = kind.get() == BundleEntry.Kind.BROKEN_LINK ? "link" : "file";
            throw Parameters.bad(quote(path) + " is both a " + other + " and a directory.");
        }
        return kind.isPresent();
    }

    private static RefusedException leadsOutside(String path, String target) {
        return Parameters.bad(
                "The link " + quote(path) + " leads to " + quote(target)
                        + ", outside the configuration's directory. Leave it out, or pack what it leads to, as \"tar -h\" does.");
    }

    /** Empty if the path does not stay below where it starts. */
    private static Optional<String> normalise(String path) {
        if (path.startsWith("/") || path.contains("\0")) {
            return Optional.empty();
        }
        String enclosed = "/" + path + "/";
        if (!enclosed.contains("//") && !enclosed.contains("./")) {
            return Optional.of(path);
        }
        Deque<String> names = new ArrayDeque<>();
        for (String name : path.split("/", -1)) {
            if (name.equals("..")) {
                if (names.pollLast() == null) {
                    return Optional.empty();
                }
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return Optional.of(String.join("/", names));
    }
}
