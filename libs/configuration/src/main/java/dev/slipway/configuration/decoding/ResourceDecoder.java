package dev.slipway.configuration.decoding;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.address.PartAddress;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Content;
import dev.slipway.configuration.blocks.Lifecycle;
import dev.slipway.configuration.blocks.PluginBlock;
import dev.slipway.configuration.blocks.ProvisionerBlock;
import dev.slipway.configuration.blocks.Repetition;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.legacy.OlderForm;
import dev.slipway.configuration.plugins.Lack;
import dev.slipway.configuration.problems.PluginNeeded;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.problems.Unsupported;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.Suggestions;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Reference;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads one {@code resource} or {@code data} block. */
final class ResourceDecoder {
    private static final Set<String> META_ARGUMENTS = Set.of("count", "for_each", "depends_on", "provider");
    private static final Set<String> MANAGED_BLOCKS = Set.of("lifecycle", "connection", "provisioner");
    private static final Set<String> DATA_BLOCKS = Set.of("lifecycle");

    private final LoadedModule module;
    private final ResourceAddress address;
    private final Block block;
    private final ReferenceChecker references;
    private final Problems problems = new Problems();
    private final boolean managed;

    private ResourceDecoder(LoadedModule module, ResourceAddress address, Block block) {
        this.module = module;
        this.address = address;
        this.block = block;
        this.references = new ReferenceChecker(module, problems);

        this.managed = address.mode() == Mode.MANAGED;
    }

    /** Takes the address by which the module knows the resource. */
    static Resource decode(LoadedModule module, ResourceAddress address, Block block, Problems problems) {
        ResourceDecoder decoder = new ResourceDecoder(module, address, block);
        Resource resource = decoder.resource();
        decoder.problems
                .toList()
                .forEach(found -> problems.add(
                        resource.hasSchema() || module.source.plugins.isSettled() ? found : Unsupported.asNote(found)));
        return resource;
    }

    /** A run refuses an ephemeral resource, so only its expressions are checked. */
    static PluginBlock ephemeral(LoadedModule module, String name, Block block, Problems problems) {
        Diagnostic refusal = Unsupported.feature(
                "The ephemeral resource type \"" + block.labels().getFirst() + "\"", block.headerRange());
        problems.add(module.source.plugins.isSettled() ? refusal : PluginNeeded.foretelling(refusal));
        Body body = block.body();
        ReferenceChecker references = new ReferenceChecker(module, problems);
        references.repetition("resource", body.attribute("count"), body.attribute("for_each"));
        body.attribute("depends_on").ifPresent(references::dependsOn);
        Content content = new ContentDecoder(references, problems).withoutSchema(body, names(DATA_BLOCKS), site(body));
        return new PluginBlock(
                new PartAddress(module.path, PartAddress.Kind.PLUGIN, "ephemeral." + name),
                content,
                references.dependencies(),
                block.headerRange());
    }

    private Resource resource() {
        Body body = block.body();
        String check = module.source.declarations.checkOf.get(address);
        Repetition repetition = references.repetition("resource", body.attribute("count"), body.attribute("for_each"));
        if (check != null && !(repetition instanceof Repetition.Single)) {
            problems.error(
                    "Repeated data source in a check",
                    "A check block's data source cannot have count or for_each.",
                    block.headerRange());
        }
        Site site = site(body).inCheck(check);
        Optional<ResourceSchema> schema = module.schemaOf(address);
        Content content = schema.map(known -> withSchema(known, site)).orElseGet(() -> withoutSchema(site));
        Lifecycle lifecycle = new LifecycleDecoder(address, schema, references, site, problems).decode(body);
        List<ProvisionerBlock> provisioners = managed
                ? new ProvisionerDecoder(references, site.inProvisioner(address), problems).decode(body)
                : List.of();
        List<ProvisionerBlock> onDestroy =
                provisioners.stream().filter(ProvisionerBlock::onDestroy).toList();
        onDestroy.stream()
                .flatMap(provisioner -> provisioner.foreignReferences().stream())
                .findFirst()
                .ifPresent(this::warnOfStoredValue);
        List<Address> dependsOn =
                body.attribute("depends_on").map(references::dependsOn).orElse(List.of());
        return new Resource(
                module.absolute(address),
                schema,
                provider(),
                repetition,
                content,
                lifecycle,
                provisioners.stream()
                        .filter(provisioner -> !provisioner.onDestroy())
                        .toList(),
                onDestroy,
                references.ownReferences(),
                dependsOn,
                check != null,
                references.dependencies(),
                block.headerRange());
    }

    private static Site site(Body body) {
        return Site.MODULE.repeated(
                body.attribute("count").isPresent(), body.attribute("for_each").isPresent());
    }

    private static Set<String> names(Set<String> metaBlocks) {
        return Stream.concat(META_ARGUMENTS.stream(), metaBlocks.stream()).collect(Collectors.toSet());
    }

    private String provider() {
        Optional<Expression> given = block.body().attribute("provider").map(Attribute::expression);
        ProviderName name = given.flatMap(expression -> ProviderName.of(expression, problems))
                .orElseGet(() -> ProviderName.impliedBy(address.type()));
        return module.provider(name, given.map(Expression::range).orElse(block.headerRange()), problems)
                .orElseGet(() -> module.spell(module.source.providers.source(name.localName()), name));
    }

    private Content withSchema(ResourceSchema schema, Site site) {
        Vocabulary meta = new Vocabulary(
                "a " + address.type() + (managed ? " resource" : " data source"),
                META_ARGUMENTS,
                managed ? MANAGED_BLOCKS : DATA_BLOCKS,
                schema.equals(BuiltInSchemas.TERRAFORM_DATA) ? Set.of("_", "store") : Set.of("_"));
        return new ContentDecoder(references, problems).withSchema(block, schema.block(), meta, site);
    }

    private Content withoutSchema(Site site) {
        String kind = managed ? "resource type" : "data source";
        String provider = module.source.providerOf(address).localName();
        List<Lack> lacks = module.source.lacksOf(address);
        if (module.source.plugins.isSettled()) {
            problems.add(module.source.plugins.unknownType(
                    module.source.providers.source(provider), kind, address.type(), block.headerRange()));
        } else if (address.type().equals("terraform_remote_state")) {
            // It is part of Terraform itself, so no plugin has it.
            problems.add(PluginNeeded.foretelling(
                    Unsupported.feature("The " + kind + " \"" + address.type() + "\"", block.headerRange())));
        } else if (lacks.isEmpty()) {
            noteType(kind, provider);
        } else {
            lacks.forEach(lack -> problems.add(module.lack(address, lack)));
        }
        return new ContentDecoder(references, problems)
                .withoutSchema(block.body(), names(managed ? MANAGED_BLOCKS : DATA_BLOCKS), site);
    }

    private void noteType(String kind, String provider) {
        // A type that is close to a built-in one is no slip if its provider has many, or is one that the module names.
        boolean foreign = module.source.providers.cloud(provider).isPresent()
                || (module.source.providers.isMentioned(provider) && !module.source.providers.isBuiltIn(provider));
        String meant = foreign
                ? ""
                : Suggestions.didYouMean(
                        address.type(), managed ? BuiltInSchemas.resourceTypes() : BuiltInSchemas.dataSourceTypes());
        if (meant.isEmpty()) {
            problems.add(PluginNeeded.by("The " + kind + " \"" + address.type() + "\"", block.headerRange()));
        } else {
            problems.error(
                    "Unknown " + kind,
                    "There is no " + kind + " named \"" + address.type() + "\"." + meant,
                    block.headerRange());
        }
    }

    private void warnOfStoredValue(Reference reference) {
        problems.add(OlderForm.DESTROY_REFERENCE.at(
                reference.range(),
                "The provisioner will use the value that " + reference
                        + " had when the resource was last applied. Terraform allows only self,"
                        + " count.index and each.key here: keep the value in an argument, and read it from self."));
    }
}
