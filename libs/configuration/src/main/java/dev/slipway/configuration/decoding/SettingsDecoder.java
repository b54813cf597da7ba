package dev.slipway.configuration.decoding;

import dev.slipway.configuration.blocks.Backend;
import dev.slipway.configuration.problems.PluginNeeded;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the {@code terraform} and {@code provider} blocks. */
final class SettingsDecoder {
    private static final Vocabulary TERRAFORM = new Vocabulary(
            "a terraform block",
            Set.of("required_version"),
            Set.of("required_providers", "backend", "cloud"),
            Set.of("experiments", "language", "provider_meta", "encryption", "state_store"));
    private static final Vocabulary PROVIDER =
            new Vocabulary("this provider block", Set.of(), Set.of(), Set.of("alias", "version", "for_each"));
    private static final Vocabulary REQUIREMENT = new Vocabulary(
            "a provider requirement", Set.of("source", "version"), Set.of(), Set.of("configuration_aliases"));

    /** The sources that mean each built-in provider. */
    private static final Map<String, Set<String>> BUILT_IN = Map.of(
            "null",
            Set.of(
                    "hashicorp/null",
                    "opentofu/null",
                    BuiltInSchemas.NULL_PROVIDER,
                    "registry.opentofu.org/hashicorp/null"),
            "terraform",
            Set.of("terraform.io/builtin/terraform"));

    private static final Pattern VERSION_CONSTRAINT =
            Pattern.compile("\\s*+(?:[<>!]=|~>|[<>=])?\\s*+v?\\d[\\d.]*+(?:[-+][\\w.+-]++)?\\s*+");

    private final Constants constants;
    private final Problems problems;
    private final Map<String, SourceRange> providers = new HashMap<>();
    private @Nullable Backend backend;

    SettingsDecoder(Constants constants, Problems problems) {
        this.constants = constants;
        this.problems = problems;
    }

    @Nullable
    Backend backend() {
        return backend;
    }

    void add(Body file) {
        file.blocksOfType("terraform").forEach(this::terraform);
        file.blocksOfType("provider").forEach(this::provider);
    }

    private void terraform(Block block) {
        Labels.check(block, problems);
        Body body = block.body();
        TERRAFORM.check(body, problems);
        body.attribute("required_version").ifPresent(this::versionConstraint);
        for (Block requirements : body.blocksOfType("required_providers")) {
            Labels.check(requirements, problems);
            requirements.body().attributes().forEach(this::requirement);
            for (Block nested : requirements.body().blocks()) {
                problems.error(
                        "Unknown block",
                        "required_providers holds only arguments. Add an equals sign.",
                        nested.typeRange());
            }
        }
        for (Block nested : body.blocks()) {
            if (nested.type().equals("backend") && Labels.check(nested, problems, "type")) {
                useBackend(new Backend(nested.labels().getFirst(), nested.headerRange()));
            } else if (nested.type().equals("cloud") && Labels.check(nested, problems)) {
                useBackend(new Backend("cloud", nested.headerRange()));
            }
        }
    }

    private void requirement(Attribute provider) {
        if (!(provider.expression() instanceof Expression.ObjectConstructor object)) {
            versionConstraint(provider);
            return;
        }
        List<Attribute> entries = new ArrayList<>();
        for (Expression.Item item : object.items()) {
            if (item.key() instanceof Expression.Literal(StringValue key, SourceRange range)) {
                entries.add(new Attribute(key.value(), item.value(), range, range));
            } else {
                problems.error(
                        "Invalid provider requirement",
                        "A key here must be a plain name.",
                        item.key().range());
            }
        }
        Body body = new Body(entries, List.of(), object.range());
        REQUIREMENT.check(body, problems);
        body.attribute("version").ifPresent(this::versionConstraint);
        Set<String> builtIn = BUILT_IN.get(provider.name());
        constants
                .text(body, "source")
                .filter(source -> builtIn != null && !builtIn.contains(source.toLowerCase(Locale.ROOT)))
                .ifPresent(source ->
                        problems.add(PluginNeeded.by("The provider \"" + source + "\"", provider.nameRange())));
    }

    private void versionConstraint(Attribute attribute) {
        SourceRange range = attribute.expression().range();
        constants.value(attribute, Type.STRING).filter(value -> !value.isNull()).ifPresent(value -> {
            if (Stream.of(value.asString().split(",", -1)).allMatch(VERSION_CONSTRAINT.asMatchPredicate())) {
                problems.add(Diagnostic.note(
                        "Version constraint not enforced",
                        "Slipway has its own engine and built-in providers, whose versions are not Terraform's.",
                        range));
            } else {
                problems.error(
                        "Invalid version constraint", "Write it as in \">= 1.5\" or \"~> 3.2, != 3.2.1\".", range);
            }
        });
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

    private void provider(Block block) {
        if (!Labels.check(block, problems, "name")) {
            return;
        }
        String name = block.labels().getFirst();
        if (!BUILT_IN.containsKey(name)) {
            problems.add(PluginNeeded.by("The provider \"" + name + "\"", block.headerRange()));
            return;
        }
        PROVIDER.check(block.body(), problems);
        SourceRange earlier =
                block.body().attribute("alias").isPresent() ? null : providers.putIfAbsent(name, block.headerRange());
        if (earlier != null) {
            problems.error(
                    "Duplicate provider",
                    "The provider \"" + name + "\" is already configured at " + earlier + ".",
                    block.headerRange());
        }
    }
}
