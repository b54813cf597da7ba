package dev.slipway.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.testing.TestShell;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ConsoleTest {
    @TempDir
    Path directory;

    private TestShell shell;

    @BeforeEach
    void create() {
        shell = new TestShell(directory);
    }

    @Test
    void printsValuesAndTypesAsTerraformDoesInAnEmptyDirectory() {
        assertThat(console("1 + 2\r\n\n# nothing\ntoset([\"a\"])\ntype({ a = [1] })\nlength(uuid())\nexit\n4"))
                .isZero();

        assertThat(shell.out()).isEqualTo("""
                3
                toset([
                  "a",
                ])
                object({
                    a: tuple([
                        number,
                    ]),
                })
                36
                """);
        assertThat(shell.err()).isEmpty();
    }

    @Test
    void answersEveryLineWithOneLineOfJsonAndCarriesOnAfterAnError() {
        assertThat(console("[1,\n\"a\\nb\"\n\n0.1 + 1e30\nvar.absent\nrange(1e9)\ntype(1)\n[type(1)]\n1 / 0", "-json"))
                .isOne();

        assertThat(shell.out().lines().toList())
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("{\"error\":"),
                        line -> assertThat(line).isEqualTo("{\"value\":\"a\\nb\"}"),
                        line -> assertThat(line).isEqualTo("{\"value\":null}"),
                        line -> assertThat(line).isEqualTo("{\"value\":1000000000000000000000000000000.1}"),
                        line -> assertThat(line).startsWith("{\"error\":").contains("absent"),
                        line -> assertThat(line)
                                .startsWith("{\"error\":")
                                .contains("elements in one value is 1,000,000"),
                        line -> assertThat(line).isEqualTo("{\"value\":\"number\"}"),
                        line -> assertThat(line).startsWith("{\"error\":").contains("Only the console"),
                        line -> assertThat(line).isEqualTo("{\"value\":\"+Inf\"}"));
    }

    @Test
    void seesTheConfiguration() throws IOException {
        write("site/main.tf", """
                variable "flag" {}
                variable "environment" {}
                variable "file" {}
                variable "unset" {}
                locals { all = [var.flag, var.environment, var.file] }
                resource "terraform_data" "node" { input = "given" }
                resource "acme_server" "other" {}
                module "child" { source = "./child" }
                """);
        write("site/child/main.tf", "output \"path\" { value = path.module }");
        write("site/terraform.tfvars", "file = 3");
        write("site/note.txt", "hello");
        shell.with("TF_VAR_environment", "2");

        int status = console("""
                local.all
                [var.unset, acme_server.other.id]
                [terraform_data.node.input, module.child.path, file("${path.module}/note.txt")]
                """, "-json", "-var", "flag=1", "site");

        assertThat(status).as(shell.err()).isZero();
        assertThat(shell.out()).isEqualTo("""
                {"value":["1","2",3]}
                {"value":["(known after apply)","(known after apply)"],"unknown":true}
                {"value":["given","child","hello\\n"]}
                """);
    }

    @Test
    void neverPrintsASecret() throws IOException {
        write("main.tf", "variable \"key\" { sensitive = true }");
        String lines = "var.key\n[1, var.key]\ntonumber(var.key)\ntype([{ (var.key) = 1 }])\n";
        shell.with("TF_VAR_key", "hunter2");

        console(lines);
        console(lines, "-json");

        assertThat(shell.out() + shell.err())
                .doesNotContain("hunter2")
                .contains("(sensitive value)\n", "{\"value\":[1,\"(sensitive value)\"],\"sensitive\":true}");
    }

    @Test
    void startsDespiteAValueThatFails() throws IOException {
        write("main.tf", "locals {\n  good = 1\n  bad = local.good + \"x\"\n}");

        assertThat(console("local.good\nlocal.bad")).isZero();
        assertThat(shell.out()).isEqualTo("1\n(known after apply)\n");
        assertThat(shell.err()).contains("main.tf line 3");
    }

    @Test
    void doesNotStartWithAnUndeclaredVariableOrAFileThatItCannotRead() throws IOException {
        assertThat(console("1", "-var", "absent=1")).isOne();
        write("main.tf", "locals {}");
        assertThat(console("1", "-var", "absent=1")).isOne();
        write("main.tf", "locals {");
        assertThat(console("1")).isOne();

        assertThat(shell.out()).isEmpty();
        assertThat(shell.err()).contains("this directory has none", "absent", "main.tf line 1");
    }

    @Test
    void promptsOnATerminalUntilTheExpressionIsWhole() {
        shell.onTerminal();

        assertThat(console("max(1,\n2)\n{\na = 3\n}.a\nlength(<<A\n\nA\n)\n[\n\n4\n"))
                .isOne();

        assertThat(shell.out()).isEqualTo("2\n3\n1\n4\n");
        assertThat(shell.err()).startsWith(">   > ").containsOnlyOnce("Error");
    }

    @Test
    void refusesAnEndlessLineAndReadsTheNext() {
        assertThat(console("1".repeat(9_000_000) + "\n2\n")).isOne();

        assertThat(shell.err()).contains("characters in one line is 8,388,608");
        assertThat(shell.out()).isEqualTo("2\n");
    }

    @Test
    void answersALineBeforeTheNextArrives() throws IOException {
        PipedWriter questions = new PipedWriter();
        PipedWriter output = new PipedWriter();
        BufferedReader answers = new BufferedReader(new PipedReader(output));
        Shell base = shell.shell();
        Shell piped = new Shell(
                base.environment(),
                directory,
                new BufferedReader(new PipedReader(questions)),
                new PrintWriter(output),
                base.err(),
                shell,
                shell);
        CompletableFuture<Integer> status =
                CompletableFuture.supplyAsync(() -> Main.execute(piped, List.of("console")));

        try (questions) {
            questions.write("6 * 7\n");
            questions.flush();
            assertThat(answers.readLine()).isEqualTo("42");
        }
        assertThat(status.join()).isZero();
    }

    private int console(String input, String... arguments) {
        return Main.execute(
                shell.typing(input).shell(),
                Stream.concat(Stream.of("console"), Stream.of(arguments)).toList());
    }

    private void write(String name, String content) throws IOException {
        Path file = directory.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, content + "\n");
    }
}
