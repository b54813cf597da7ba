package dev.slipway.configuration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.configuration.evaluation.Variables;
import dev.slipway.configuration.files.MemoryTree;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No built-in type has nested blocks, so these use a schema of their own. */
class DynamicBlocksTest {
    private static final BlockSchema TARGET = new BlockSchema(Map.of("to", AttributeSchema.requiredOf(Type.STRING)));
    private static final BlockSchema RULE = new BlockSchema(
            Map.of("port", AttributeSchema.optionalOf(Type.NUMBER)),
            Map.of("target", new NestedSchema(NestedSchema.Nesting.LIST, TARGET, 0, 2)));
    private static final ResourceSchema WALL = new ResourceSchema(
            "registry.terraform.io/hashicorp/test",
            0,
            new BlockSchema(
                    Map.of(),
                    Map.of(
                            "rule", NestedSchema.many(NestedSchema.Nesting.LIST, RULE),
                            "peer", NestedSchema.many(NestedSchema.Nesting.SET, TARGET),
                            "route", NestedSchema.many(NestedSchema.Nesting.MAP, TARGET),
                            "log", NestedSchema.single(TARGET, false))));

    @Test
    void writtenAndDynamicBlocksKeepTheirOrderAndNest() {
        List<Value> instances = evaluate("""
                count = 2
                rule { port = 22 }
                dynamic "rule" {
                  for_each = { 80 = ["a", "b"], 443 = [] }
                  iterator = path
                  content {
                    port = path.key + count.index
                    dynamic "target" {
                      for_each = path.value
                      content { to = "${path.key}/${target.key}/${target.value}" }
                    }
                  }
                }
                rule {}
                """);

        assertThat(instances.getLast().type()).isEqualTo(WALL.type());
        assertThat(ValueJson.encode(instances.getLast())).isEqualTo(json("""
                {"log": null, "peer": [], "route": {}, "rule": [
                  {"port": 22, "target": []},
                  {"port": 444, "target": []},
                  {"port": 81, "target": [{"to": "80/0/a"}, {"to": "80/1/b"}]},
                  {"port": null, "target": []}]}
                """));
    }

    @Test
    void everyKindOfNestingExpands() {
        Value value = evaluate("""
                dynamic "peer" {
                  for_each = toset(["b", "a", "A"])
                  content { to = lower(peer.key) }
                }
                route "fixed" { to = "here" }
                dynamic "route" {
                  for_each = ["x"]
                  labels   = ["via-${route.value}"]
                  content { to = route.value }
                }
                dynamic "log" {
                  for_each = [1]
                  content { to = log.value }
                }
                """).getFirst();

        assertThat(ValueJson.encode(value)).isEqualTo(json("""
                {"log": {"to": "1"}, "peer": [{"to": "a"}, {"to": "b"}],
                 "route": {"fixed": {"to": "here"}, "via-x": {"to": "x"}}, "rule": []}
                """));
    }

    @Test
    void anUnknownOrSensitiveCollectionMakesItsBlocksSo() {
        Value value = evaluate("""
                dynamic "rule" {
                  for_each = split(",", timestamp())
                  content { port = rule.value }
                }
                dynamic "peer" {
                  for_each = sensitive(["a"])
                  content { to = peer.value }
                }
                """).getFirst();

        assertThat(value.attribute("rule")).contains(Value.unknown(Type.list(RULE.type())));
        assertThat(value.attribute("peer").orElseThrow().isSensitive()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rule  | for_each = null                         | port = 1          | but it is null
            rule  | for_each = "a"                          | port = 1          | but it is a string
            rule  | for_each = ["a"]                        | port = rule.value | does not fit the type number
            rule  | for_each = [1]                          | port = rule.vaule | Did you mean "value"?
            rule  | for_each = [1]                          | prot = 1          | Did you mean "port"?
            rule  | for_each = rule.value                   | port = 1          | Undeclared resource
            rule  | for_each = [1]; labels = ["a"]          | port = 1          | has no labels
            rule  | for_each = [1]; iterator = a.b          | port = 1          | Invalid iterator
            rlue  | for_each = [1]                          | port = 1          | Did you mean "rule"?
            log   | for_each = [1, 2]                       | to = 1            | at most 1 here, but there are 2
            peer  | for_each = [1]                          | to = null         | must not be null
            route | for_each = [1]                          | to = 1            | has one label
            route | for_each = [1, 2]; labels = ["a"]       | to = 1            | Another block has the label "a"
            route | for_each = [1]; labels = [sensitive(1)] | to = 1            | neither null nor sensitive
            """)
    void aMistakeIsNamed(String type, String header, String content, String message) {
        assertThatThrownBy(() -> evaluate("dynamic \"%s\" {\n%s\ncontent { %s }\n}\n"
                        .formatted(type, header.replace(';', '\n'), content)))
                .isInstanceOf(DiagnosticException.class)
                .hasMessageContaining(message);
    }

    private static List<Value> evaluate(String body) {
        Workspace workspace =
                Walk.workspace(new MemoryTree(Map.of("main.tf", "resource \"test_wall\" \"a\" {\n" + body + "}\n")));
        Configuration configuration = Configuration.load(workspace, Limits.DEFAULT, (mode, type) -> Optional.of(WALL))
                .orThrow();
        Evaluation evaluation = new Evaluation(
                configuration,
                Variables.resolve(configuration, workspace, Map.of(), Variables.Missing.REFUSED, Walk.PLANNED),
                workspace,
                Walk.PLANNING);
        return evaluation.expand(configuration.resources().getFirst()).stream()
                .map(evaluation::arguments)
                .toList();
    }

    private static String json(String text) {
        return ValueJson.encode(ValueJson.decode(text));
    }
}
