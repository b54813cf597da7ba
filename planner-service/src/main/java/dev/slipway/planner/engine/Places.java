package dev.slipway.planner.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.ObjectAddress;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.Content;
import dev.slipway.configuration.blocks.ProviderBlock;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.contracts.api.Problem;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.Severity;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the file and line that a plugin's diagnostic is about. */
final class Places {
    private final @Nullable Configuration configuration;

    /** The apply of a destroy has no configuration. */
    Places(@Nullable Configuration configuration) {
        this.configuration = configuration;
    }

    /** Takes the address of the step's batch. */
    Diagnostic of(Problem problem, String batchAddress) {
        Problem.Subject subject = requireNonNullElse(problem.subject(), new Problem.Subject(null, false, List.of()));
        InstanceAddress instance = ObjectAddress.parse(requireNonNullElse(subject.address(), batchAddress))
                .instance();
        Optional<Resource> resource =
                Optional.ofNullable(configuration).flatMap(known -> known.resource(instance.resource()));
        Optional<SourceRange> place = subject.provider()
                ? resource.flatMap(this::providerBlock)
                        .map(block -> within(block.content(), subject.path(), block.range()))
                : resource.map(block -> within(block.content(), subject.path(), block.range()));
        boolean plain = resource.isPresent()
                && instance.module().isRoot()
                && instance.key().equals(InstanceKey.NONE);
        String where = subject.provider() || plain ? "" : " This is in " + instance + ".";
        return new Diagnostic(
                problem.severity().equals("error") ? Severity.ERROR : Severity.WARNING,
                problem.summary(),
                (problem.detail().strip() + where).strip(),
                place.or(() -> resource.map(Resource::range)).orElse(null));
    }

    private Optional<ProviderBlock> providerBlock(Resource resource) {
        return requireNonNull(configuration).providers().stream()
                .filter(block -> block.key().equals(resource.providerKey()))
                .findFirst();
    }

    /** As far along the path as the files go. */
    private static SourceRange within(Content content, List<String> path, SourceRange whole) {
        if (path.isEmpty()) {
            return whole;
        }
        List<Content.Nested> blocks = content.blocks().stream()
                .filter(block -> block.type().equals(path.getFirst()))
                .toList();
        if (blocks.isEmpty()) {
            return content.argument(path.getFirst()).map(Argument::range).orElse(whole);
        }
        String key = path.size() > 1 ? path.get(1) : "";
        boolean indexed = key.matches("\\d{1,9}");
        Optional<Content.Nested> labelled = blocks.stream()
                .filter(block -> block instanceof Content.Written written
                        && written.labels().equals(List.of(key)))
                .findFirst();
        // An index counts the blocks that a dynamic one makes too, so it finds only a written one that comes before
        // any.
        int written = (int)
                blocks.stream().takeWhile(Content.Written.class::isInstance).count();
        Content.Nested block = labelled.orElseGet(() ->
                blocks.get(indexed ? Math.min(Math.min(Integer.parseInt(key), written), blocks.size() - 1) : 0));
        return within(
                block.content(), path.subList(indexed || labelled.isPresent() ? 2 : 1, path.size()), block.range());
    }
}
