package dev.slipway.cli.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Style;
import dev.slipway.cli.testing.TestShell;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.value.ValueJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VariablesTest {
    @TempDir
    Path root;

    private Path directory;
    private TestShell shell;

    @BeforeEach
    void create() throws IOException {
        directory = Files.createDirectory(root.resolve("config"));
        shell = new TestShell(root);
    }

    @Test
    void eachSourceBeatsThoseBeforeIt() throws IOException {
        write("main.tf", "variable \"v\" {}");
        shell.with("TF_VAR_v", "environment");
        assertThat(value()).isEqualTo("\"environment\"");

        for (String file :
                List.of("terraform.tfvars", "terraform.tfvars.json", "a.auto.tfvars.json", "b.auto.tfvars")) {
            write(file, (file.endsWith(".json") ? "{\"v\": \"%s\"}" : "v = \"%s\"").formatted(file));
            assertThat(value()).isEqualTo('"' + file + '"');
        }
        assertThat(value(new VariableSource.Pair("v=flag"))).isEqualTo("\"flag\"");
    }

    @Test
    void theLaterFlagWinsAndAFileIsFoundFromTheWorkingDirectory() throws IOException {
        write("main.tf", "variable \"v\" {}");
        Files.writeString(root.resolve("x.tfvars"), "v = \"file\"");
        VariableSource pair = new VariableSource.Pair("v=pair");
        VariableSource file = new VariableSource.File("x.tfvars");

        assertThat(value(pair, file)).isEqualTo("\"file\"");
        assertThat(value(file, pair)).isEqualTo("\"pair\"");
    }

    @Test
    void textIsParsedOnlyForATypeThatNeedsIt() throws IOException {
        write("main.tf", "variable \"v\" {}");
        assertThat(value(new VariableSource.Pair("v=[1]=${x}"))).isEqualTo("\"[1]=${x}\"");

        write("main.tf", "variable \"v\" { type = list(number) }");
        assertThat(value(new VariableSource.Pair("v=[1, 2]"))).isEqualTo("[1,2]");
    }

    @Test
    void asksOnATerminalAndHidesASensitiveAnswer() throws IOException {
        write("main.tf", "variable \"v\" { sensitive = true }");
        shell.onTerminal().typing("secret\n");

        assertThat(value()).isEqualTo("\"secret\"");
        assertThat(shell.hiddenReads()).isOne();
        assertThat(shell.err()).contains("var.v").doesNotContain("secret");
    }

    @Test
    void doesNotAskInCiEvenWithATerminal() throws IOException {
        write("main.tf", "variable \"v\" {}");
        shell.onTerminal().with("CI", "true").typing("answer\n");

        assertThat(prepare().diagnostics())
                .extracting(Diagnostic::summary)
                .containsExactly("No value for required variable");
        assertThat(shell.err()).isEmpty();
    }

    @Test
    void aMalformedValueIsNotAlsoReportedAsMissing() throws IOException {
        write("main.tf", "variable \"v\" { type = list(number) }");

        assertThat(prepare(new VariableSource.Pair("v=[1")).diagnostics())
                .extracting(Diagnostic::summary)
                .containsExactly("Invalid value for variable");
    }

    @Test
    void validatingNeedsNoValues() throws IOException {
        write("main.tf", "variable \"v\" {}\noutput \"o\" { value = upper(var.v) }");

        assertThat(new Project(shell.shell(), directory).validate(List.of()).diagnostics())
                .isEmpty();
    }

    private String value(VariableSource... sources) {
        Project.Checked checked = prepare(sources);
        assertThat(checked.diagnostics()).isEmpty();
        return ValueJson.encode(checked.variables().get("v"));
    }

    private Project.Checked prepare(VariableSource... sources) {
        Shell process = shell.shell();
        return new Project(process, directory).prepare(List.of(sources), new VariablePrompt(process, Style.PLAIN)::ask);
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(directory.resolve(name), text);
    }
}
