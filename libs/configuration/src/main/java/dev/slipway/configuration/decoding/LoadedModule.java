package dev.slipway.configuration.decoding;

import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.ModuleOrigin;
import dev.slipway.configuration.plugins.Lack;
import dev.slipway.configuration.plugins.Needs;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A module at its place in the tree of calls. */
final class LoadedModule {
    /** Terraform 0.11 had no such meta-arguments, so a module of that time may have a variable of the name. */
    private static final Set<String> MAY_BE_INPUTS = Set.of("count", "for_each", "depends_on", "version");

    final ModulePath path;
    final ModuleOrigin origin;
    final ModuleSource source;
    final @Nullable LoadedModule caller;

    /** One for the whole tree. */
    final Needs needs;

    /** By the name of the call. A module that could not be loaded is absent. */
    final Map<String, LoadedModule> children = new LinkedHashMap<>();

    /** The configurations that the call's {@code providers} hands in, each as a state file spells it. */
    final Map<ProviderName, String> passedProviders = new HashMap<>();

    LoadedModule(ModulePath path, ModuleOrigin origin, ModuleSource source, @Nullable LoadedModule caller) {
        this.path = path;
        this.origin = origin;
        this.source = source;
        this.caller = caller;
        this.needs = caller == null ? new Needs() : caller.needs;
        source.providers.addTo(needs);
    }

    /** Takes a resource as this module names it. Empty if it needs a plugin that has not described its type. */
    Optional<ResourceSchema> schemaOf(ResourceAddress resource) {
        return source.builtInSchemaOf(resource)
                .filter(schema -> source.lacksOf(resource).isEmpty() && !source.plugins.takes(absolute(resource)))
                .or(() -> source.plugins.schema(
                        source.providers.source(source.providerOf(resource).localName()),
                        resource.mode(),
                        resource.type()));
    }

    /** Sends a resource of a built-in type to the plugin, and gives the note that says so. */
    Diagnostic lack(ResourceAddress resource, Lack lack) {
        needs.lack(absolute(resource), lack);
        return lack.note(resource.type());
    }

    /** The full address of a resource that this module declares. */
    ResourceAddress absolute(ResourceAddress resource) {
        return new ResourceAddress(path, resource.mode(), resource.type(), resource.name());
    }

    /** An argument of the block that calls this module, unless it is the value of a variable. */
    Optional<Attribute> metaArgument(Block call, String name) {
        return MAY_BE_INPUTS.contains(name) && source.variables.containsKey(name)
                ? Optional.empty()
                : call.body().attribute(name);
    }

    /** The module at the end of these calls, if all of them could be loaded. */
    Optional<LoadedModule> descendant(ModulePath calls) {
        Optional<LoadedModule> module = Optional.of(this);
        for (String call : calls.calls()) {
            module = module.map(parent -> parent.children.get(call));
        }
        return module;
    }

    /** The configuration that a name means here, as a state file spells it. Only an alias can be missing. */
    Optional<String> provider(ProviderName name) {
        return provider(source.providers.source(name.localName()), name);
    }

    private Optional<String> provider(String address, ProviderName name) {
        Predicate<ProviderName> same = other -> other.alias().equals(name.alias())
                && source.providers.source(other.localName()).equals(address);
        Optional<String> passed =
                passedProviders.keySet().stream().filter(same).findFirst().map(passedProviders::get);
        if (passed.isPresent()) {
            return passed;
        }
        boolean isDefault = name.alias().isEmpty();
        // An expected alias that is not passed is reported at the call, and the root of a shared module has no call.
        if ((isDefault && caller == null)
                || source.providers.configured.keySet().stream().anyMatch(same)
                || (!isDefault && source.providers.expected.stream().anyMatch(same))) {
            return Optional.of(spell(address, name));
        }
        return isDefault && caller != null ? caller.provider(address, name) : Optional.empty();
    }

    /** The same, with a diagnostic if there is none. */
    Optional<String> provider(ProviderName name, SourceRange range, Problems problems) {
        Optional<String> found = provider(name);
        if (found.isEmpty() && !source.files.mayHaveLost(name.alias())) {
            problems.error(
                    "Undeclared provider configuration",
                    "No provider \"" + name.localName() + "\" block here has the alias \"" + name.alias() + "\"."
                            + (caller == null
                                    ? ""
                                    : " A module gets one through configuration_aliases and its caller's providers argument."),
                    range);
        }
        return found;
    }

    /** A configuration of this very module, as a state file spells it. */
    String spell(String address, ProviderName name) {
        return path.prefix() + "provider[\"" + address + "\"]" + name.suffix();
    }
}
