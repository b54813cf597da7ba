package dev.slipway.planner.provisioners;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.files.FileTree;
import dev.slipway.contracts.planning.Provisioning;
import dev.slipway.planner.engine.BundleFiles;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells what an earlier run has done of an object's provisioners, which the user may have edited since. A script that
 * finished stays finished. An upload or a service is open again if its content has changed, since that is how a script gets fixed.
 */
public final class Resumption {
    private record Comparison(String earlier, String current, String path) {}

    private final Function<String, BundleFiles> bundles;
    private final Map<String, BundleFiles> trees = new HashMap<>();
    private final Map<Comparison, Boolean> unchanged = new HashMap<>();

    public Resumption(Function<String, BundleFiles> bundles) {
        this.bundles = bundles;
    }

    /** The progress of each candidate, whose files are in {@code bundle}. */
    public List<Provisioning.Progress> progress(Provisioning earlier, List<Candidate> candidates, String bundle) {
        int[] partners = partners(earlier.entries(), candidates);
        List<Provisioning.Progress> progress = new ArrayList<>();
        for (int position = 0; position < partners.length; position++) {
            Candidate candidate = candidates.get(position);
            Provisioning.Entry entry =
                    partners[position] < 0 ? null : earlier.entries().get(partners[position]);
            boolean stands = entry != null
                    && (candidate.host() == null || candidate.host().equals(entry.host()))
                    && (entry.progress() != Provisioning.Progress.FINISHED
                            || !candidate.installs()
                            || installsTheSame(candidate, entry, earlier.bundle(), bundle));
            progress.add(stands ? requireNonNull(entry).progress() : Provisioning.Progress.OPEN);
        }
        return progress;
    }

    /**
     * For each candidate, the position of the entry that it was, or -1 if it is new. Those that are unchanged pair up first,
     * and an edited one is then the entry of its type that follows its predecessor's.
     */
    private static int[] partners(List<Provisioning.Entry> entries, List<Candidate> candidates) {
        int[] partners = new int[candidates.size()];
        BitSet taken = new BitSet();
        for (int position = 0; position < partners.length; position++) {
            String digest = candidates.get(position).digest();
            partners[position] = IntStream.range(0, entries.size())
                    .filter(index ->
                            !taken.get(index) && entries.get(index).digest().equals(digest))
                    .findFirst()
                    .orElse(-1);
            if (partners[position] >= 0) {
                taken.set(partners[position]);
            }
        }
        int next = 0;
        for (int position = 0; position < partners.length; position++) {
            if (partners[position] < 0
                    && next < entries.size()
                    && !taken.get(next)
                    && entries.get(next).type().equals(candidates.get(position).type())) {
                partners[position] = next;
                taken.set(next);
            }
            if (partners[position] >= 0) {
                next = partners[position] + 1;
            }
        }
        return partners;
    }

    private boolean installsTheSame(Candidate upload, Provisioning.Entry entry, String earlier, String current) {
        if (upload.live() || !entry.digest().equals(upload.digest())) {
            return false;
        }
        return upload.source() == null
                || earlier.equals(current)
                || unchanged.computeIfAbsent(new Comparison(earlier, current, upload.source()), this::compare);
    }

    private boolean compare(Comparison comparison) {
        BundleFiles earlier = trees.computeIfAbsent(comparison.earlier(), bundles);
        BundleFiles current = trees.computeIfAbsent(comparison.current(), bundles);
        List<FileTree.Entry> entries = listing(current, comparison.path());
        return entries.equals(listing(earlier, comparison.path()))
                && entries.stream()
                        .filter(entry -> entry.kind() == FileTree.Kind.FILE)
                        .allMatch(file -> earlier.fingerprint(file.path()).equals(current.fingerprint(file.path())));
    }

    private static List<FileTree.Entry> listing(FileTree tree, String path) {
        return Stream.concat(tree.entry(path).stream(), tree.below(path).stream())
                .toList();
    }
}
