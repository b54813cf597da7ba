package dev.slipway.configuration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.evaluation.Rehearsal;
import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.MemoryTree;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.value.Value;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as different editors and shells save them. */
class SavedFormsTest {
    private static final Map<String, String> FILES = Map.of(
            "main.tf",
            """
            # The fleet
            variable "name" { default = "unset" }
            module "é" {
              source = "./mon module é"
              text   = <<-EOT
                ${var.name}
                ${var.port}
              EOT
            }
            output "all" { value = [module.é.text, local.sign] }
            """,
            "réseau local.tf.json",
            "{\n  \"variable\": {\"port\": {\"default\": 0}},\n  \"locals\": {\"sign\": \"€😀\"}\n}\n",
            "mon module é/older file.tf",
            "variable \"text\"\n{\n  description = <<EOT\nText\nEOT\n}\noutput \"text\" { value = \"${var.text}\" }\n",
            "terraform.tfvars",
            "# Production\nname = \"café\"\n",
            "terraform.tfvars.json",
            "{\n  \"port\": 22\n}\n");

    private static final Map<String, Function<String, byte[]>> EDITORS = Map.of(
            "byte order mark", text -> utf8("\uFEFF" + text),
            "CRLF", text -> utf8(text.replace("\n", "\r\n")),
            "no final newline", text -> utf8(text.strip()),
            "tabs", text -> utf8(text.replace("  ", "\t")),
            "PowerShell", text -> ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_16LE),
            "big-endian UTF-16", text -> ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16BE));

    static Set<String> names() {
        return FILES.keySet();
    }

    @ParameterizedTest
    @MethodSource("names")
    void everyEditorGivesTheSameResult(String name) {
        EDITORS.forEach((editor, save) -> {
            Value all = Walk.of(saved(name, save), Map.of(), Walk.PLANNING).output("all");

            assertThat(all.elements()).as(editor).map(Value::asString).containsExactly("café\n22\n", "€😀");
        });
    }

    @ParameterizedTest
    @MethodSource("names")
    void utf16WithoutAMarkIsNamed(String name) {
        assertThat(errors(saved(name, text -> text.getBytes(StandardCharsets.UTF_16LE))))
                .singleElement()
                .asString()
                .contains(name + ":1", "UTF-16");
    }

    @ParameterizedTest
    @ValueSource(strings = {"main.tf", "réseau local.tf.json", "terraform.tfvars"})
    void aWindowsCodePageIsNamed(String name) {
        assertThat(errors(saved(name, text -> text.getBytes(Charset.forName("windows-1252")))))
                .singleElement()
                .asString()
                .contains(name, "Save it as UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"main.tf", "terraform.tfvars"})
    void carriageReturnsDoNotTurnAFileIntoOneComment(String name) {
        assertThat(errors(saved(name, text -> utf8(text.replace('\n', '\r')))))
                .singleElement()
                .asString()
                .contains(name + ":1", "carriage return");
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private static List<Diagnostic> errors(Workspace workspace) {
        return Rehearsal.beforeRun(workspace, Limits.DEFAULT, Map.of(), Walk.PLANNED).diagnostics().stream()
                .filter(Diagnostic::isError)
                .toList();
    }

    private static Workspace saved(String name, Function<String, byte[]> editor) {
        FileTree texts = new MemoryTree(FILES);
        return Walk.workspace(new FileTree() {
            @Override
            public Optional<FileTree.Entry> entry(String path) {
                return texts.entry(path);
            }

            @Override
            public List<FileTree.Entry> below(String directory) {
                return texts.below(directory);
            }

            @Override
            public byte[] read(String path) {
                return path.equals(name) ? editor.apply(FILES.get(name)) : texts.read(path);
            }
        });
    }
}
