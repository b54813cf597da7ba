package dev.slipway.gateway.tfstate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueFormatter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StateFilesTest {
    private static final String DATA = """
            "mode": "managed", "type": "terraform_data", "name": "a", "provider": "provider[\\"terraform.io/builtin/terraform\\"]\"""";

    @Test
    void aStateComesBackAsItWas() throws IOException {
        String text = text("modern");
        assertThat(StateFiles.MAPPER.readTree(Json.text(Export.of(adopt(text)))))
                .isEqualTo(StateFiles.MAPPER.readTree(text));
    }

    @Test
    void builtInObjectsGetTheirTypesAndMarks() throws IOException {
        Map<String, StoredResource> objects = objects("modern");
        assertThat(objects)
                .containsKeys(
                        "terraform_data.settings (deposed object 0a1b2c3d)",
                        "module.site[\"a.b\\\"$${c}\"].module.host[0].null_resource.setup[\"0\"]");
        Value input = Contents.of(objects.get("terraform_data.settings"))
                .attribute("input")
                .orElseThrow();
        assertThat(input.attribute("set").orElseThrow().type()).isEqualTo(Type.set(Type.NUMBER));
        assertThat(ValueFormatter.singleLine(input))
                .contains("list = [\"a\", (sensitive value)]")
                .doesNotContain("hunter2");
        assertThat(ValueFormatter.singleLine(Contents.of(objects.get("acme_server.web[0]"))))
                .contains("password = (sensitive value)");
    }

    @Test
    void theOutputOfATerraformDataIsAsSecretAsItsInputOnlyInSlipway() {
        String marks = "\"sensitive_attributes\":[[{\"type\":\"get_attr\",\"value\":\"input\"}]]";
        String secret = "{\"value\": \"hunter2\", \"type\": \"string\"}";
        StackState state =
                adopt("{\"version\": 4, \"resources\": [{" + DATA + ", \"instances\": [{\"attributes\": {\"input\": "
                        + secret + ", \"output\": " + secret + "}, " + marks + "}]}]}");
        assertThat(ValueFormatter.singleLine(Contents.of(state.resources().getFirst())))
                .doesNotContain("hunter2");
        assertThat(Json.text(Export.of(state))).contains(marks);
    }

    @Test
    void theFormsOfTerraform012AreBroughtUpToDate() throws IOException {
        Map<String, StoredResource> objects = objects("0.12");
        assertThat(objects)
                .containsOnlyKeys("acme_server.web[0]", "null_resource.setup", "module.db.null_resource.schema");
        StoredResource setup = objects.get("null_resource.setup");
        assertThat(Contents.of(setup).attribute("triggers"))
                .contains(Value.mapOfStrings(Map.of("app.conf", "x", "n", "1")));
        assertThat(setup.origin().dependencies())
                .containsExactly("acme_server.web", "data.template_file.script", "module.db.null_resource.schema");
        assertThat(objects.get("module.db.null_resource.schema").origin().providerConfiguration())
                .isEqualTo("module.db.provider[\"registry.terraform.io/hashicorp/null\"].other");
        assertThat(Json.text(Export.of(adopt(text("0.12")))))
                .contains(
                        "\"provider\":\"provider.acme.west\"", "\"attributes_flat\":{\"id\":\"i-1\",\"tags.%\":\"0\"}");
    }

    @Test
    void version3IsConverted() throws IOException {
        Map<String, StoredResource> objects = objects("0.11");
        assertThat(objects)
                .containsOnlyKeys(
                        "acme_server.web[0]",
                        "null_resource.setup[1]",
                        "null_resource.setup[1] (deposed object 00000001)",
                        "module.db.null_resource.schema");
        StoredResource setup = objects.get("null_resource.setup[1]");
        assertThat(setup.tainted()).isTrue();
        assertThat(setup.origin().dependencies()).containsExactly("acme_server.web");
        assertThat(Contents.of(setup).attribute("triggers")).contains(Value.mapOfStrings(Map.of("host", "i-1")));
        StoredResource web = objects.get("acme_server.web[0]");
        assertThat(web.object().schemaVersion()).isEqualTo(1);
        assertThat(web.origin().providerConfiguration()).isEqualTo("provider.acme.west");
        assertThat(Contents.of(web).attribute("id")).contains(Value.of("i-1"));
        assertThat(adopt(text("0.11")).outputs()).containsOnlyKeys("ids");
    }

    @Test
    void onlyTheRealProviderOfATypeIsBuiltIn() throws IOException {
        String text = text("modern").replace("registry.terraform.io/hashicorp/null", "example.com/acme/null");
        assertThat(adopt(text).resources().getLast().origin().providerKind())
                .isEqualTo(ResourceOrigin.ProviderKind.PLUGIN);
        assertThat(adopt(text("modern").replace("registry.terraform.io", "registry.opentofu.org")))
                .isEqualTo(adopt(text("modern")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aFileThatPowerShellWroteIsTheSame(String charset) throws IOException {
        byte[] saved = ("\uFEFF" + text("modern").replace("\n", "\r\n")).getBytes(Charset.forName(charset));
        assertThat(StateFiles.read(saved))
                .isEqualTo(StateFiles.read(text("modern").getBytes(UTF_8)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                          | It is empty
            null                                                        | not one JSON object
            []                                                          | not one JSON object
            {}                                                          | no "version"
            {"version": 4, "resources": [hunter2                        | not valid JSON
            {"version": 4, "serial": 1, "serial": 2}                    | repeats a key
            {"version": 4} {"version": 4}                               | not one JSON object
            {"version": 5}                                              | reads versions 3 and 4
            {"version": 1}                                              | tofu state pull
            {"version": 4, "serial": -1}                                | Its serial
            {"serial": 1, "encrypted_data": "hunter2"}                  | It is encrypted
            {"format_version": "1.0", "values": {}}                     | terraform show -json
            {"version": 3, "backend": {"type": "s3"}, "modules": []}    | settings of a backend
            {"version": 4, "resources": "hunter2"}                      | "resources" has a value of the wrong type
            {"version": 4, "resources": [null]}                         | "resources[0]" has a value of the wrong type
            {"version": 4, "resources": [{"type": "a"}]}                | needs a type, a name
            {"version": 4, "outputs": {"a": null}}                      | the output "a", it has no value
            {"version": 4, "outputs": {"a": {"value": "hunter2", "type": "number"}}} | in place of a number
            """)
    void aFileThatIsNoStateIsRefusedWithItsCause(String text, String message) {
        assertRefused(text, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"attributes": {}}, {"attributes": {}}                  | has terraform_data.a twice
            {"index_key": 1.5, "attributes": {}}                    | index_key
            {"deposed": "x", "attributes": {}}                      | deposed object
            {"status": "hunter2", "attributes": {}}                 | the only status
            {"schema_version": 9, "attributes": {}}                 | schema version 9
            {}                                                      | no attributes
            {"attributes": {"input": "hunter2"}}                    | no type beside it
            {"attributes": {"store": {"input": "hunter2"}}}         | no attribute "store"
            {"attributes": {}, "sensitive_attributes": [1]}         | not a list of paths
            {"attributes": {}, "dependencies": ["a"]}               | "a" is not an address
            {"attributes": {}, "provider": "terraform"}             | not a provider's address
            """)
    void anObjectThatCannotBeKeptWholeIsRefusedByItsAddress(String instances, String message) {
        String text = "{\"version\": 4, \"resources\": [{" + DATA + ", \"instances\": [" + instances + "]}]}";
        assertRefused(text, message);
        assertRefused(text, "terraform_data.a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"modern", "0.12", "0.11"})
    void aDamagedStateIsRefusedOrCanBePulledAndPushedAgain(String name) throws IOException {
        Random random = new Random(1);
        List<String> spoilers = List.of(
                "null",
                "1",
                "-1",
                "1e999999",
                "true",
                "\"\"",
                "\"a.b\"",
                "[]",
                "[null]",
                "[[]]",
                "{}",
                "{\"a\": null}");
        JsonNode whole = StateFiles.MAPPER.readTree(text(name));
        int refused = 0;
        for (int round = 0; round < 500; round++) {
            JsonNode copy = whole.deepCopy();
            List<ObjectNode> objects =
                    objectsIn(copy).filter(object -> !object.isEmpty()).toList();
            ObjectNode object = objects.get(random.nextInt(objects.size()));
            String field = List.copyOf(object.properties())
                    .get(random.nextInt(object.size()))
                    .getKey();
            object.set(field, StateFiles.MAPPER.readTree(spoilers.get(random.nextInt(spoilers.size()))));
            StackState state;
            try {
                state = adopt(copy.toString());
            } catch (RefusedException refusal) {
                refused++;
                continue;
            }
            assertThat(asRead(adopt(Json.text(Export.of(state)))))
                    .as("%s in round %d", field, round)
                    .isEqualTo(asRead(state));
        }
        assertThat(refused).isBetween(1, 499);
    }

    /** An object of a built-in type keeps the file's own spelling only until its provider has read it. */
    private static StackState asRead(StackState state) {
        List<StoredResource> objects = state.resources().stream()
                .map(stored -> stored.origin().byPlugin()
                        ? stored
                        : stored.with(new ResourceObject(
                                stored.object().attributes(),
                                stored.object().schemaVersion(),
                                stored.object().privateData())))
                .toList();
        return new StackState(state.lineage(), state.serial(), objects, state.outputs());
    }

    private static Stream<ObjectNode> objectsIn(JsonNode json) {
        return Stream.concat(
                json instanceof ObjectNode object ? Stream.of(object) : Stream.empty(),
                json.valueStream().flatMap(StateFilesTest::objectsIn));
    }

    private static void assertRefused(String text, String message) {
        assertThatThrownBy(() -> adopt(text))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }

    private static StackState adopt(String text) {
        StateFile file = StateFiles.read(text.getBytes(UTF_8));
        Import conversion = new Import(file);
        return new StackState(file.lineage(), file.serial(), conversion.objects("default"), conversion.outputs());
    }

    private static Map<String, StoredResource> objects(String name) throws IOException {
        return adopt(text(name)).resources().stream()
                .collect(Collectors.toMap(StoredResource::address, object -> object));
    }

    private static String text(String name) throws IOException {
        try (InputStream in = StateFilesTest.class.getResourceAsStream("/states/" + name + ".tfstate")) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
