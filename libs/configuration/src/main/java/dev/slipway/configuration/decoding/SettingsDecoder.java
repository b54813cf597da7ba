package dev.slipway.configuration.decoding;

import dev.slipway.configuration.blocks.Backend;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the {@code terraform} blocks of one directory. */
final class SettingsDecoder {
    private static final Vocabulary TERRAFORM = new Vocabulary(
            "a terraform block",
            Set.of("required_version"),
            Set.of("required_providers", "backend", "cloud", "provider_meta"),
            Set.of("experiments", "language", "encryption", "state_store"));

    private final Providers providers;
    private final Constants constants;
    private final Problems problems;
    private @Nullable Backend backend;

    SettingsDecoder(Providers providers, Constants constants, Problems problems) {
        this.providers = providers;
        this.constants = constants;
        this.problems = problems;
    }

    @Nullable
    Backend backend() {
        return backend;
    }

    void add(Block block) {
        Labels.check(block, problems);
        Body body = block.body();
        TERRAFORM.check(body, problems);
        body.attribute("required_version").ifPresent(constants::unenforcedVersion);
        body.blocksOfType("required_providers").forEach(providers::require);
        for (Block nested : body.blocks()) {
            if (nested.type().equals("backend") && Labels.check(nested, problems, "type")) {
                useBackend(new Backend(nested.labels().getFirst(), nested.headerRange()));
            } else if (nested.type().equals("cloud") && Labels.check(nested, problems)) {
                useBackend(new Backend("cloud", nested.headerRange()));
            } else if (nested.type().equals("provider_meta") && Labels.check(nested, problems, "provider")) {
                problems.add(Diagnostic.note(
                        "provider_meta not used",
                        "It tells a provider who wrote the module, and Slipway passes it to none.",
                        nested.headerRange()));
            }
        }
    }

    private void useBackend(Backend found) {
        if (backend == null) {
            backend = found;
            problems.add(Diagnostic.warning(
                    "Backend not used",
                    "Slipway keeps a stack's state in its own database, and neither reads nor writes this backend.",
                    found.range()));
        } else {
            problems.error(
                    "Duplicate backend",
                    "There is already a backend or cloud block at " + backend.range() + ".",
                    found.range());
        }
    }
}
