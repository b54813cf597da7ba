package dev.slipway.executor.ssh.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.bundle.BundleEntry;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.contracts.work.Upload;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.ssh.journal.Entry;
import dev.slipway.executor.ssh.journal.Payload;
import dev.slipway.executor.ssh.journal.ShellText;
import dev.slipway.executor.ssh.journal.Staging;
import dev.slipway.executor.step.StepContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The {@code file} provisioner. */
public final class UploadJob implements Job {
    /** Terraform's name for {@code content} that is sent to a directory. */
    private static final String CONTENT_NAME = "tf-file-content";

    private static final int CONTENT_MODE = 0644;

    /** A directory that its owner may not write could be neither moved into place nor filled by a later upload. */
    private static final int OWNER_ACCESS = 0700;

    private static final int NAMES_AT_ONCE = 100;

    private sealed interface Source {}

    private record Content(Payload payload) implements Source {}

    private record File(String name, int mode, Payload payload) implements Source {}

    /** {@code name} is empty when only the contents are wanted. */
    private record Directory(String name, BundleEntry root, List<BundleEntry> entries) implements Source {}

    private final String destination;
    private final Sources sources;
    private final Source source;

    public UploadJob(Upload work, StepContext context) throws FailureException, InterruptedException {
        this.sources = Sources.of(work.local(), context);
        this.destination = work.destination();
        if (destination.isEmpty() || destination.indexOf('\0') >= 0) {
            throw new FailureException("bad_destination", "destination must be a path on the host.");
        }
        Upload.Source named = work.source();
        this.source = named == null
                ? new Content(Payload.of(requireNonNull(work.content()).getBytes(UTF_8)))
                : find(named, sources);
    }

    private static Source find(Upload.Source named, Sources sources) throws FailureException {
        BundleEntry root = sources.find(named.path());
        if (root.kind() == BundleEntry.Kind.FILE) {
            if (named.contentsOnly()) {
                throw new FailureException("bad_source", named.name() + " is a file, not a directory.");
            }
            return new File(named.name(), root.mode(), sources.payload(root));
        }
        List<BundleEntry> entries = sources.below(root.path());
        for (BundleEntry entry : entries) {
            Sources.refuseBrokenLink(entry);
        }
        return new Directory(named.contentsOnly() ? "" : named.name(), root, entries);
    }

    @Override
    public Staging.Outcome start(Staging staging, int umask)
            throws IOException, StoppedException, InterruptedException {
        switch (source) {
            case Content content -> {
                stageFile(staging, CONTENT_NAME, content.payload());
                staging.request("sw_file_mode " + octal(CONTENT_MODE & ~umask) + " keep");
            }
            case File file -> {
                stageFile(staging, file.name(), file.payload());
                staging.request("sw_file_mode " + octal(file.mode()) + " ''");
            }
            case Directory directory -> stageDirectory(staging, directory);
        }
        return sources.launchIfSound(staging, "sw_commit");
    }

    private void stageFile(Staging staging, String name, Payload payload)
            throws IOException, StoppedException, InterruptedException {
        staging.request("sw_aim_file " + ShellText.path(destination) + " " + ShellText.quote(name));
        staging.file("", payload);
    }

    private void stageDirectory(Staging staging, Directory directory)
            throws IOException, StoppedException, InterruptedException {
        staging.request("sw_aim_directory " + ShellText.path(destination) + " " + ShellText.quote(directory.name())
                + " " + octal(directory.root().mode() | OWNER_ACCESS));
        Map<Integer, List<String>> namesByMode = new TreeMap<>();
        List<String> directories = new ArrayList<>();
        Map<String, BundleEntry> files = new LinkedHashMap<>();
        String root = directory.root().path();
        for (BundleEntry entry : directory.entries()) {
            String suffix = root.isEmpty() ? "/" + entry.path() : entry.path().substring(root.length());
            String name = ShellText.quote("." + suffix);
            int mode = entry.mode();
            if (entry.kind() == BundleEntry.Kind.DIRECTORY) {
                directories.add(name);
                mode |= OWNER_ACCESS;
            } else {
                files.put(suffix, entry);
            }
            namesByMode.computeIfAbsent(mode, unused -> new ArrayList<>()).add(name);
        }
        runWithin(staging, "mkdir -p", directories);
        for (Map.Entry<String, BundleEntry> file : files.entrySet()) {
            staging.file(file.getKey(), sources.payload(file.getValue()));
        }
        for (Map.Entry<Integer, List<String>> group : namesByMode.entrySet()) {
            runWithin(staging, "chmod " + octal(group.getKey()), group.getValue());
        }
    }

    private static void runWithin(Staging staging, String command, List<String> names)
            throws IOException, StoppedException, InterruptedException {
        for (int from = 0; from < names.size(); from += NAMES_AT_ONCE) {
            List<String> some = names.subList(from, Math.min(from + NAMES_AT_ONCE, names.size()));
            staging.request("sw_do sw_within " + command + " " + String.join(" ", some));
        }
    }

    private static String octal(int mode) {
        return Integer.toOctalString(mode);
    }

    @Override
    public StepResult refused(String cause) {
        return StepResult.of(StepStatus.FAILED, "upload_failed", "The upload to " + destination + " failed: " + cause);
    }

    @Override
    public StepResult exited(Entry.Exit exit) {
        return exit.status() == 0
                ? StepResult.of(StepStatus.SUCCEEDED)
                : refused("it could not be moved into place. The step's output has the cause.");
    }

    @Override
    public String noun() {
        return "upload";
    }
}
