package dev.slipway.executor.ssh.windows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.bundle.BundleEntry;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.contracts.work.Upload;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.ssh.job.Job;
import dev.slipway.executor.ssh.job.Sources;
import dev.slipway.executor.ssh.journal.Entry;
import dev.slipway.executor.ssh.journal.Payload;
import dev.slipway.executor.ssh.journal.Staging;
import dev.slipway.executor.step.StepContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The {@code file} provisioner on Windows. */
final class WindowsUpload implements Job {
    /** Terraform's name for {@code content} that is sent to a directory. */
    private static final String CONTENT_NAME = "tf-file-content";

    private final String shownDestination;
    private final String destination;
    private final Sources sources;
    private final List<SftpTransfer.Item> items = new ArrayList<>();

    /** Empty when only a directory's contents are wanted. */
    private final String name;

    WindowsUpload(Upload work, StepContext context) throws FailureException, InterruptedException {
        this.sources = Sources.of(work.local(), context);
        this.shownDestination = work.destination();
        this.destination = WindowsPaths.of(work.destination(), "destination", "bad_destination");
        Upload.Source source = work.source();
        if (source == null) {
            this.name = CONTENT_NAME;
            items.add(new SftpTransfer.Item(
                    "", Payload.of(requireNonNull(work.content()).getBytes(UTF_8))));
        } else {
            this.name = source.contentsOnly() ? "" : source.name();
            add(source);
        }
    }

    private void add(Upload.Source source) throws FailureException {
        BundleEntry root = sources.find(source.path());
        if (!name.isEmpty() && !name.equals(".") && !name.equals("..")) {
            checkName(name, name);
        }
        if (root.kind() == BundleEntry.Kind.FILE) {
            if (source.contentsOnly()) {
                throw new FailureException("bad_source", source.name() + " is a file, not a directory.");
            }
            items.add(new SftpTransfer.Item("", sources.payload(root)));
            return;
        }
        items.add(new SftpTransfer.Item("", null));
        Map<String, String> seen = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (BundleEntry entry : sources.below(root.path())) {
            Sources.refuseBrokenLink(entry);
            String path = entry.path();
            checkName(path, path.substring(path.lastIndexOf('/') + 1));
            String twin = seen.put(path, path);
            if (twin != null) {
                throw new FailureException(
                        "bad_source", twin + " and " + path + " would be one file on Windows, which ignores case.");
            }
            items.add(new SftpTransfer.Item(
                    root.path().isEmpty()
                            ? "/" + path
                            : path.substring(root.path().length()),
                    entry.kind() == BundleEntry.Kind.FILE ? sources.payload(entry) : null));
        }
    }

    private static void checkName(String path, String name) throws FailureException {
        Optional<String> fault = WindowsPaths.fault(name);
        if (fault.isPresent()) {
            throw new FailureException("bad_source", path + " cannot be stored on Windows: " + fault.get() + ".");
        }
    }

    @Override
    public Staging.Outcome start(Staging staging, int umask)
            throws IOException, StoppedException, InterruptedException {
        String kind = items.getFirst().content() == null ? "directory" : "file";
        Optional<List<String>> temporary =
                staging.ask("sw_aim " + kind + " " + Words.quoted(destination) + " " + Words.quoted(name));
        if (temporary.isPresent()) {
            String root = WindowsPaths.forSftp(Words.decode(String.join("", temporary.get())));
            Optional<String> refusal = new SftpTransfer(staging.seat(), root, items).send(staging.watch());
            if (refusal.isPresent()) {
                return new Staging.Outcome.Failed(refusal.get());
            }
        }
        return sources.launchIfSound(staging, "sw_commit");
    }

    @Override
    public StepResult refused(String cause) {
        return StepResult.of(
                StepStatus.FAILED, "upload_failed", "The upload to " + shownDestination + " failed: " + cause);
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
