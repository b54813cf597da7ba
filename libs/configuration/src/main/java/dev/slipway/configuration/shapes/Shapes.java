package dev.slipway.configuration.shapes;

import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.plugins.Plugins;
import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.BuiltInProvider;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.json.Reading;
import dev.slipway.hcl.value.Type;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** The shapes of the language's blocks. */
public final class Shapes {
    static final String ALIASES = "configuration_aliases";

    private static final Shape PLAIN = Shape.PLAIN;
    private static final Shape LITERAL = PLAIN.literal();

    private static final Shape LIFECYCLE = PLAIN.with("precondition", PLAIN)
            .with("postcondition", PLAIN)
            .reading(Reading.EXPRESSION, "ignore_changes", "replace_triggered_by")
            .reading(Reading.LITERAL, "create_before_destroy", "prevent_destroy", "destroy");

    private static final Shape PROVISIONER = withDynamic(PLAIN)
            .with("connection", PLAIN)
            .with("ready", PLAIN)
            .with("_", PLAIN)
            .reading(Reading.EXPRESSION, "when", "on_failure")
            .withMaps("environment"::equals);

    private static final Shape VARIABLE = LITERAL.with("validation", PLAIN)
            .reading(Reading.EXPRESSION, "type")
            .withMaps("default"::equals);

    private static final Shape OUTPUT = PLAIN.with("precondition", PLAIN)
            .reading(Reading.EXPRESSION, "depends_on", "type")
            .reading(Reading.LITERAL, "description", "sensitive", "ephemeral", "deprecated")
            .withMaps("value"::equals);

    private static final Shape MODULE = PLAIN.with("_", PLAIN)
            .reading(Reading.EXPRESSION, "depends_on", "providers")
            .reading(Reading.LITERAL, "source", "version")
            .withMaps(Predicate.not(
                    Set.of("lifecycle", "dynamic", "provisioner", "connection", "provider", "locals")::contains));

    private static final Shape TERRAFORM = LITERAL.with(
                    "required_providers", LITERAL.reading(Reading.EXPRESSION, ALIASES))
            .with("backend", 1, labels -> LITERAL)
            .with("cloud", LITERAL.with("workspaces", LITERAL))
            .with("provider_meta", 1, labels -> LITERAL)
            .reading(Reading.EXPRESSION, "experiments", "language");

    private static final Shape REMOVED = PLAIN.with("lifecycle", LIFECYCLE)
            .with("connection", PLAIN)
            .with("provisioner", 1, labels -> PROVISIONER)
            .reading(Reading.EXPRESSION, "from");

    public static final Shape FILE = file(Plugins.UNSETTLED);

    /** A variable file. Terraform 0.11 let it write a map as a block. */
    public static final Shape VARIABLE_FILE = LITERAL.withMaps(name -> !name.equals("variable"));

    private Shapes() {}

    /** A configuration file, in which the blocks of these plugins' types are known too. */
    public static Shape file(Plugins plugins) {
        return PLAIN.with("terraform", TERRAFORM)
                .with("provider", 1, labels -> provider(labels.getFirst(), plugins))
                .with("variable", 1, labels -> VARIABLE)
                .with("locals", PLAIN.withMaps(name -> !name.equals("dynamic")))
                .with("output", 1, labels -> OUTPUT)
                .with("module", 1, labels -> MODULE)
                .with("resource", 2, labels -> resource(labels.getFirst(), plugins))
                .with("data", 2, labels -> data(labels.getFirst(), plugins))
                .with("ephemeral", 2, labels -> data(labels.getFirst(), plugins))
                .with("action", 2, labels -> unknown())
                .with("moved", PLAIN.reading(Reading.EXPRESSION, "from", "to"))
                .with("import", PLAIN.reading(Reading.EXPRESSION, "to", "provider"))
                .with("removed", REMOVED)
                .with(
                        "check",
                        1,
                        name -> PLAIN.with("assert", PLAIN)
                                .with("data", 2, labels -> data(labels.getFirst(), plugins)));
    }

    /** Whether an argument of a resource type is a map, as far as that is known without a plugin. */
    public static boolean isMap(String resourceType, String argument) {
        return BuiltInSchemas.find(resourceType)
                .map(schema -> isMap(schema.block(), argument))
                .orElseGet(() -> isWellKnownMap(resourceType, argument));
    }

    /** A block that only a plugin could describe. */
    static Shape unknown() {
        return withDynamic(Shape.PLAIN.opened(), label -> unknown());
    }

    private static Shape provider(String name, Plugins plugins) {
        return plugins.providerBlockNamed(name)
                .or(() -> BuiltInProvider.named(name)
                        .filter(BuiltInProvider::isCloud)
                        .map(cloud -> cloud.schema().arguments()))
                .map(Shapes::of)
                .orElseGet(Shapes::unknown)
                .reading(Reading.LITERAL, "alias", "version");
    }

    private static Shape resource(String type, Plugins plugins) {
        return withMetaArguments(type, plugins.schemaOfAny(Mode.MANAGED, type).or(() -> BuiltInSchemas.find(type)))
                .with("connection", PLAIN)
                .with("provisioner", 1, labels -> PROVISIONER);
    }

    private static Shape data(String type, Plugins plugins) {
        return withMetaArguments(type, plugins.schemaOfAny(Mode.DATA, type).or(() -> BuiltInSchemas.findData(type)));
    }

    private static Shape withMetaArguments(String type, Optional<ResourceSchema> schema) {
        Shape own = schema.map(known -> of(known.block()))
                .orElseGet(() -> unknown().withMaps(name -> isWellKnownMap(type, name)));
        return own.with("lifecycle", LIFECYCLE).with("_", own).reading(Reading.EXPRESSION, "depends_on", "provider");
    }

    private static Shape of(BlockSchema schema) {
        Shape shape = PLAIN.withMaps(name -> isMap(schema, name));
        for (Map.Entry<String, NestedSchema> nested : schema.blocks().entrySet()) {
            int labels = nested.getValue().nesting() == NestedSchema.Nesting.MAP ? 1 : 0;
            shape = shape.with(
                    nested.getKey(), labels, any -> of(nested.getValue().block()));
        }
        return withDynamic(
                shape,
                type -> Optional.ofNullable(schema.blocks().get(type))
                        .map(nested -> of(nested.block()))
                        .orElse(PLAIN));
    }

    private static Shape withDynamic(Shape owner) {
        return withDynamic(owner, type -> PLAIN);
    }

    private static Shape withDynamic(Shape owner, Function<String, Shape> content) {
        return owner.with(
                "dynamic",
                1,
                type -> Shape.PLAIN
                        .with("content", 0, none -> content.apply(type.getFirst()))
                        .reading(Reading.EXPRESSION, "iterator"));
    }

    private static boolean isMap(BlockSchema schema, String argument) {
        AttributeSchema attribute = schema.attributes().get(argument);
        return attribute != null && attribute.type() instanceof Type.MapType;
    }

    private static boolean isWellKnownMap(String type, String argument) {
        return switch (argument) {
            case "tags" ->
                (type.startsWith("aws_") || type.startsWith("azurerm_")) && !type.equals("aws_autoscaling_group");
            case "labels" -> type.startsWith("google_compute_");
            case "metadata" -> type.startsWith("google_compute_") || type.startsWith("openstack_");
            default -> false;
        };
    }
}
