package dev.slipway.planner.provisioners;

import dev.slipway.configuration.provisioners.Action;
import dev.slipway.configuration.provisioners.ProvisionerPreview;
import dev.slipway.configuration.provisioners.ProvisionerTypes;
import dev.slipway.contracts.planning.Provisioners;
import dev.slipway.contracts.work.Upload;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A provisioner that a plan means to run, as far as it is known.
 *
 * @param digester works out the digest, which only a resume and a service need
 * @param source what it uploads from the bundle
 * @param live it uploads what local work makes, which cannot be compared beforehand
 */
public record Candidate(
        String type,
        @Nullable String host,
        String file,
        int line,
        Supplier<@Nullable String> digester,
        @Nullable String source,
        boolean live) {
    public static Candidate of(ProvisionerPreview preview) {
        Action action = preview.action();
        return new Candidate(
                preview.type(),
                preview.host(),
                preview.range().file(),
                preview.range().line(),
                () -> action == null ? null : ProvisionerSteps.digest(action),
                action instanceof Action.UploadSource upload ? upload.path() : null,
                action instanceof Action.UploadSource upload && upload.live());
    }

    public static Candidate of(Provisioners.Step step) {
        Upload.Source source = step.work() instanceof Upload upload ? upload.source() : null;
        return new Candidate(
                step.type(),
                step.host(),
                step.file(),
                step.line(),
                step::digest,
                source == null ? null : source.path(),
                source != null && source.live());
    }

    /** Absent while its arguments are unknown. */
    public @Nullable String digest() {
        return digester.get();
    }

    /** Whether it puts something in place, so that doing it again with new content does no harm. */
    boolean installs() {
        return type.equals("file") || type.equals(ProvisionerTypes.SERVICE);
    }
}
