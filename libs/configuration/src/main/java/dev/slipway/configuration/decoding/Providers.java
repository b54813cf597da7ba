package dev.slipway.configuration.decoding;

import dev.slipway.configuration.plugins.Needs;
import dev.slipway.configuration.plugins.Plugins;
import dev.slipway.configuration.plugins.ProviderSources;
import dev.slipway.configuration.problems.PluginNeeded;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.schema.BuiltInProvider;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Identifiers;
import dev.slipway.hcl.value.StringValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the {@code required_providers} and {@code provider} blocks of one directory. */
final class Providers {
    static final Set<String> META_ARGUMENTS = Set.of("alias", "version");

    static final Vocabulary BUILT_IN =
            new Vocabulary("this provider block", META_ARGUMENTS, Set.of(), Set.of("for_each"));
    private static final Vocabulary REQUIREMENT = new Vocabulary(
            "a provider requirement", Set.of("source", "version", "configuration_aliases"), Set.of(), Set.of());
    private static final Pattern SOURCE = Pattern.compile("(?:[^/\\s]++/){0,2}[^/\\s]++");

    final Map<ProviderName, Block> configured = new LinkedHashMap<>();

    /** The {@code configuration_aliases}, which the caller has to pass. */
    final Set<ProviderName> expected = new LinkedHashSet<>();

    private final Map<String, String> sources = new HashMap<>();
    private final Map<String, SourceRange> required = new HashMap<>();
    private final Map<String, String> written = new LinkedHashMap<>();
    private final Map<Needs.Constraint, String> constraints = new LinkedHashMap<>();
    private final Plugins plugins;
    private final Constants constants;
    private final Problems problems;

    Providers(Plugins plugins, Constants constants, Problems problems) {
        this.plugins = plugins;
        this.constants = constants;
        this.problems = problems;
    }

    /** The full address of the provider that has this name here. */
    String source(String localName) {
        String source = sources.get(localName);
        return source != null
                ? source
                : BuiltInProvider.named(localName)
                        .map(BuiltInProvider::source)
                        .orElseGet(() -> ProviderSources.canonical(localName));
    }

    void addTo(Needs needs) {
        written.forEach((localName, source) -> needs.source(source(localName), source));
        constraints.forEach((constraint, localName) -> needs.constraint(source(localName), constraint));
    }

    boolean isBuiltIn(String localName) {
        return BuiltInProvider.at(source(localName)).isPresent();
    }

    Optional<BuiltInProvider> cloud(String localName) {
        return BuiltInProvider.at(source(localName)).filter(BuiltInProvider::isCloud);
    }

    boolean isMentioned(String localName) {
        return required.containsKey(localName) || configured.containsKey(new ProviderName(localName, ""));
    }

    void require(Block requirements) {
        Labels.check(requirements, problems);
        requirements.body().attributes().forEach(this::requirement);
        for (Block nested : requirements.body().blocks()) {
            problems.error(
                    "Unknown block",
                    "required_providers holds only arguments. Add an equals sign.",
                    nested.typeRange());
        }
    }

    /** Call it after the requirements, which say what provider a name means. */
    void configure(Block block) {
        if (!Labels.check(block, problems, "name")) {
            return;
        }
        Body body = block.body();
        ProviderName name = new ProviderName(
                block.labels().getFirst(), constants.text(body, "alias").orElse(""));
        if (!name.alias().isEmpty() && !Identifiers.isValid(name.alias())) {
            problems.error(
                    "Invalid provider alias",
                    Labels.RULE,
                    body.attribute("alias").orElseThrow().range());
        }
        body.attribute("version").ifPresent(version -> constrain(name.localName(), version));
        if (!isBuiltIn(name.localName())) {
            noteNeed(name.localName(), block.headerRange());
        } else if (cloud(name.localName()).isEmpty()) {
            BUILT_IN.check(body, problems);
        }
        Block earlier = configured.putIfAbsent(name, block);
        if (earlier != null) {
            problems.error(
                    "Duplicate provider",
                    "The provider \"" + name + "\" is already configured at " + earlier.headerRange() + ".",
                    block.headerRange());
        }
    }

    private void requirement(Attribute provider) {
        SourceRange earlier = required.putIfAbsent(provider.name(), provider.nameRange());
        if (earlier != null) {
            problems.error(
                    "Duplicate provider requirement",
                    "\"" + provider.name() + "\" is already required at " + earlier + ".",
                    provider.nameRange());
        }
        if (!(provider.expression() instanceof Expression.ObjectConstructor object)) {
            constrain(provider.name(), provider);
            return;
        }
        Body body = asBody(object);
        REQUIREMENT.check(body, problems);

        body.attribute("configuration_aliases").ifPresent(aliases -> expect(provider.name(), aliases));
        constants.text(body, "source").ifPresent(source -> useSource(provider, source));
        body.attribute("version").ifPresent(version -> constrain(provider.name(), version));
    }

    private void constrain(String localName, Attribute version) {
        constants.version(version).ifPresent(constraint -> {
            constraints.put(constraint, localName);
            if (isBuiltIn(localName) && plugins.described(source(localName)).isEmpty()) {
                problems.add(Diagnostic.note(
                        Constants.UNENFORCED,
                        "It holds for the provider's plugin, and not for the built-in types, which have no such versions.",
                        constraint.range()));
            }
        });
    }

    private void noteNeed(String provider, SourceRange range) {
        if (!plugins.isSettled()) {
            problems.add(PluginNeeded.by("The provider \"" + provider + "\"", range));
        }
    }

    private void useSource(Attribute provider, String source) {
        if (!SOURCE.matcher(source).matches()) {
            problems.error(
                    "Invalid provider source",
                    "Write it as in \"hashicorp/null\".",
                    provider.expression().range());
            return;
        }
        sources.put(provider.name(), ProviderSources.canonical(source));
        written.put(provider.name(), source);
        if (BuiltInProvider.named(provider.name()).isPresent() && !isBuiltIn(provider.name())) {
            noteNeed(source, provider.nameRange());
        }
    }

    private void expect(String localName, Attribute aliases) {
        for (Expression element : Lists.elements(aliases, "[" + localName + ".example]", problems)) {
            ProviderName.of(element, problems).ifPresent(name -> {
                if (name.localName().equals(localName)) {
                    expected.add(name);
                } else {
                    problems.error(
                            "Invalid configuration alias",
                            "An alias here starts with \"" + localName + ".\".",
                            element.range());
                }
            });
        }
    }

    private Body asBody(Expression.ObjectConstructor object) {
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
        return new Body(entries, List.of(), object.range());
    }
}
