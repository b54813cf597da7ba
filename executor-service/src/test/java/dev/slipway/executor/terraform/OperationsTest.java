package dev.slipway.executor.terraform;

import static dev.slipway.contracts.work.RunTerraform.Operation.APPLY;
import static dev.slipway.contracts.work.RunTerraform.Operation.DESTROY;
import static dev.slipway.contracts.work.RunTerraform.Operation.PLAN;
import static dev.slipway.executor.terraform.TestTask.commands;
import static dev.slipway.executor.terraform.TestTask.json;
import static dev.slipway.executor.terraform.TestTask.succeeded;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.bundle.Modes;
import dev.slipway.contracts.tasks.TaskProvider;
import dev.slipway.contracts.work.RunTerraform;
import dev.slipway.executor.ssh.fleet.Programs;
import dev.slipway.executor.step.TestBatch;
import dev.slipway.executor.step.TestExecutor;
import dev.slipway.executor.terraform.lab.ConsulAgent;
import dev.slipway.executor.workplace.LocalPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = "TOFU_PLUGIN_DIR", matches = ".+")
final class OperationsTest extends TerraformLab {
    private static final String FILES = """
            resource "local_file" "a" {
              for_each = var.consul_kv
              filename = "${each.key}.txt"
              content  = each.value
            }
            """;

    @Test
    void appliesAgainWithNoInitAndDestroys() throws Exception {
        task.module(FILES + "variable \"size\" {}");
        task.variables.put("size", json(3));
        task.keys.put("shop", "one");
        task.callers.putAll(Map.of("TF_WORKSPACE", "elsewhere", "TF_DATA_DIR", "elsewhere"));
        TestBatch first = task.apply();
        assertThat(commands(first)).containsExactly("init", "apply");
        assertThat(first.output()).contains("Apply complete! Resources: 1 added");
        assertThat(task.read("shop.txt")).isEqualTo("one");
        assertThat(task.stored()).containsExactly("local_file.a");
        assertThat(task.read(".terraform/environment")).isEqualTo(task.name);
        assertThat(mode("")).isEqualTo(0750);
        for (String file : List.of(
                "main.tf",
                "variables.tf",
                "variables.module.tf",
                "terraform.tfvars",
                "providers.auto.tfvars",
                "variables.auto.tfvars")) {
            assertThat(mode(file)).as(file).isEqualTo(0640);
        }
        assertThat(task.directory.resolve("terraform.log")).doesNotExist();

        task.keys.put("shop", "two");
        assertThat(commands(task.apply())).containsExactly("apply");
        assertThat(task.read("shop.txt")).isEqualTo("two");

        assertThat(commands(succeeded(task.run(DESTROY)))).containsExactly("destroy");
        assertThat(task.directory.resolve("shop.txt")).doesNotExist();
        assertThat(task.stored()).isEmpty();
    }

    @Test
    void valuesAreData() {
        for (String text : List.of(
                "say \"hi\" \\n \\",
                "${file(\"/nothing\")}",
                "%{ if true }x%{ endif }",
                "$${a} $$${b} %%{c} %%%{d} $%{e} %${f} \\${g} ${",
                "$",
                "a$\n%\t{\r\n}",
                "<<EOT\nEOT\n# /* //",
                "\u0000\u001b\u2028\ufeff \u00e9 \ud83d\ude00",
                "for",
                "null",
                "a.b/c d",
                "1",
                "")) {
            task.keys.put(text, text);
        }
        JsonNode nested = Json.read("""
                {"for": [1, -2.5, true, null, {"${k}": []}, {}], "big": 123456789012345678901234567890}""", JsonNode.class);
        task.variables.put("nested", nested);
        task.module("""
                variable "nested" {}
                resource "terraform_data" "a" { input = jsonencode([var.consul_kv, var.nested]) }
                """);
        task.apply();
        String seen = consul.state(task.name)
                .at("/resources/0/instances/0/attributes/output/value")
                .asText();
        assertThat(Json.read(seen, JsonNode[].class)).containsExactly(task.keys, nested);
    }

    @Test
    void aPlanNeedsOnlyToRead() {
        String reader = consul.token(task.name, "key_prefix \"\" { policy = \"read\" }");
        task.module("resource \"terraform_data\" \"a\" { input = \"${terraform.workspace}${length(var.consul_kv)}\" }");
        task.token = reader;
        RunTerraform.Planned fresh = task.plan();
        assertThat(fresh.changes()).isEqualTo(new ChangeCounts(1, 0, 0, 0));
        assertThat(fresh.text())
                .contains("module." + task.name + ".terraform_data.a will be created", '"' + task.name + "0\"");
        assertThat(consul.keys("consul-terraform-sync/terraform-env:" + task.name))
                .isEmpty();
        assertThat(task.directory).isDirectoryNotContaining("glob:**override.tf");

        task.token = ConsulAgent.MANAGEMENT_TOKEN;
        task.apply();
        task.token = reader;
        assertThat(task.plan().changes().any()).isFalse();
        task.keys.put("k", "v");
        assertThat(task.plan().changes()).isEqualTo(new ChangeCounts(0, 1, 0, 0));

        task.keys.removeAll();
        task.module("""
                resource "terraform_data" "b" { input = "${terraform.workspace}0" }
                moved {
                  from = terraform_data.a
                  to   = terraform_data.b
                }
                """);
        assertThat(task.plan().changes()).isEqualTo(new ChangeCounts(0, 0, 0, 0, 0, 0, 1, 0, 0, 0));

        ApiError refused = task.result(APPLY).error();
        assertThat(refused.message()).contains("Permission denied");
    }

    @Test
    void takesOverTheDirectoryAndTheStateOfConsulTerraformSync() throws Exception {
        task.module(TestTask.GATED + "variable \"old\" { default = 0 }");
        Programs.write(task.directory.resolve("main.tf"), """
                terraform {
                  backend "consul" {
                    address = "%s"
                    gzip    = true
                    path    = "consul-terraform-sync/terraform"
                  }
                }
                module "%s" {
                  source    = "%s"
                  services  = {}
                  consul_kv = {}
                  old       = var.old
                }
                """.formatted(consul.address(), task.name, task.module));
        Programs.write(task.directory.resolve("variables.module.tf"), "variable \"old\" {}");
        Programs.write(task.directory.resolve("variables.auto.tfvars"), "old = 1");
        Programs.write(task.directory.resolve("terraform.tfvars.tmpl"), "{{ }}");
        task.openGate();
        task.runByHand("init");
        task.runByHand("workspace", "new", task.name);
        task.runByHand("apply", "-auto-approve");

        assertThat(task.apply().output()).contains("0 added, 0 changed, 0 destroyed");
        assertThat(task.directory)
                .isDirectoryNotContaining("glob:**/{*.tmpl,variables.module.tf,variables.auto.tfvars}");

        task.directory = task.root.resolve("another");
        assertThat(task.apply().output()).contains("0 added, 0 changed, 0 destroyed");
    }

    @Test
    void initialisesAgainWhenTheModuleNeedsIt() {
        task.apply();
        Programs.write(task.module.resolve("inner/main.tf"), "resource \"null_resource\" \"n\" {}");
        task.module("module \"inner\" { source = \"./inner\" }");
        assertThat(commands(task.apply())).containsExactly("apply", "init", "apply");
        assertThat(task.stored()).containsExactly("module.inner.null_resource.n");

        // Only the state needs the provider now.
        task.module("");
        task.directory = task.root.resolve("another");
        assertThat(task.plan().changes()).isEqualTo(new ChangeCounts(0, 0, 1, 0));
        task.directory = task.root.resolve("a third");
        task.apply();
        assertThat(task.stored()).isEmpty();
    }

    @Test
    void startsAfreshWhenTheStateHasBeenDeleted() {
        task.apply();
        consul.deleteKeys("consul-terraform-sync/terraform-env:" + task.name);
        task.variables.put("size", json(1));
        task.module("variable \"size\" {}\nresource \"terraform_data\" \"b\" {}");
        task.apply();
        assertThat(task.stored()).containsExactly("terraform_data.b");
    }

    @Test
    void followsAChangedConstraintOnAProvider() {
        task.module("resource \"null_resource\" \"n\" {}");
        task.providers.add(new TaskProvider("null", null, Map.of(), Set.of(), Map.of()));
        task.required.put("null", json(Map.of("source", "hashicorp/null", "version", ">= 3.0.0")));
        Programs.write(task.directory.resolve(".terraform.lock.hcl"), """
                provider "registry.opentofu.org/hashicorp/null" {
                  version = "2.1.2"
                }
                """);
        assertThat(commands(task.apply())).containsExactly("init", "init", "apply");
    }

    @Test
    void refusesToLeaveAStateBehindInAnotherBackend() throws Exception {
        task.backend = "local";
        Map<String, JsonNode> inConsul = Map.copyOf(task.backendArguments);
        task.backendArguments.clear();
        assertThat(task.plan().changes().add()).isOne();
        task.apply();
        Files.delete(task.directory.resolve(".terraform/slipway-init"));
        assertThat(task.plan().changes().any()).isFalse();
        assertThat(task.apply().output()).contains("0 added");

        task.backend = "consul";
        task.backendArguments.putAll(inConsul);
        assertThat(task.result(APPLY).error().code()).isEqualTo("backend_changed");
        task.runByHand("init", "-migrate-state", "-force-copy");
        assertThat(task.apply().output()).contains("0 added");

        assertThat(task.result(PLAN).error().message()).contains("terraform.tfstate.d");
        Files.move(task.directory.resolve("terraform.tfstate.d"), root.resolve("old"));

        task.backendArguments.put("path", json("other/terraform"));
        assertThat(task.result(PLAN).error().code()).isEqualTo("backend_changed");
        assertThat(task.result(APPLY).error().message()).contains("tofu init -migrate-state");
        assertThat(consul.keys("other")).isEmpty();
    }

    @Test
    void aFailureHasTheProgramsErrorAndNoSecret() throws Exception {
        task.providers.add(new TaskProvider("null", "a", Map.of(), Set.of(), Map.of("PANEL_KEY", "hunter2hunter2")));
        task.module("""
                resource "terraform_data" "a" {
                  provisioner "local-exec" { command = "echo got $PANEL_KEY $CHECKPOINT_DISABLE; exit 7" }
                }
                """);
        task.log = true;
        task.persistLog = true;
        List<String> logged = new CopyOnWriteArrayList<>();
        Logger logger = Logger.getLogger(Commands.class.getName());
        Handler handler = new StreamHandler() {
            @Override
            public synchronized void publish(LogRecord line) {
                logged.add(line.getMessage() + Arrays.toString(line.getParameters()));
            }
        };
        logger.addHandler(handler);
        TestBatch batch = task.batch(APPLY).masking("hunter2hunter2");
        ApiError error = batch.run().getFirst().error();
        logger.removeHandler(handler);

        assertThat(error.code()).isEqualTo("terraform_failed");
        assertThat(error.message())
                .startsWith("tofu apply ended with exit status 1.\n\nError: local-exec provisioner error")
                .contains("status 7")
                .doesNotContain("hunter2");
        assertThat(batch.output()).contains("got (sensitive value) 1").doesNotContain("hunter2", "[TRACE]");
        assertThat(String.join("\n", logged))
                .contains("got (sensitive value) 1")
                .doesNotContain("hunter2");
        assertThat(task.read("terraform.log")).contains("[TRACE]");
        assertThat(mode("terraform.log")).isEqualTo(0640);
    }

    @Test
    void worksInAWorkspaceButNotWithALocalState() throws Exception {
        Caller remote = new Caller(task.directory.toString(), "/home/me", Map.of());
        LocalPolicy policy = new LocalPolicy(false, true, root.resolve("workspaces"), task.callers);
        try (TestExecutor executor = new TestExecutor(policy, remote)) {
            succeeded(ran(executor.bareBatch(task.work(APPLY)).ofRun("bare")));
            assertThat(task.stored()).containsExactly("terraform_data.a");

            task.relative = true;
            executor.bundling(
                    Workspace.OUTSIDE + task.module + "/main.tf",
                    0644,
                    TestTask.DECLARATIONS + "resource \"terraform_data\" \"bundled\" {}");
            succeeded(ran(executor.batch(task.work(APPLY))));
            assertThat(task.stored()).containsExactly("terraform_data.bundled");
            assertThat(task.directory).doesNotExist();

            task.backend = "local";
            assertThat(executor.bareBatch(task.work(APPLY))
                            .run()
                            .getFirst()
                            .error()
                            .code())
                    .isEqualTo("local_backend");
        }
    }

    @Test
    void looksInThePathSettingAndThenOnThePath() throws Exception {
        Path named = Files.createDirectory(root.resolve("named"));
        Path early = Files.createDirectory(root.resolve("early"));
        Path late = Files.createDirectory(root.resolve("late"));
        task.path = named.toString();
        task.callers.put("PATH", early + ":" + late);
        ApiError none = task.result(APPLY).error();
        assertThat(none.code()).isEqualTo("terraform_missing");
        assertThat(none.message()).contains(named.toString(), "Install OpenTofu", "driver \"slipway\"");

        for (Path next : List.of(
                early.resolve("tofu"), late.resolve("terraform"), named.resolve("tofu"), named.resolve("terraform"))) {
            Programs.write(next, "#!/bin/sh\necho \"Terraform v0.0.1 at $0\"; exit 1\n");
            Files.setPosixFilePermissions(next, Modes.permissions(0755));
            assertThat(task.result(APPLY).error().message()).endsWith(" at " + next);
        }

        task.version = Programs.run(task.tofu, "version").replaceFirst("(?s).*OpenTofu v(\\S+).*", "$1");
        ApiError wrong = task.result(APPLY).error();
        assertThat(wrong.code()).isEqualTo("terraform_missing");
        assertThat(wrong.message()).contains(task.version, named.resolve("terraform") + " is 0.0.1");

        Files.createSymbolicLink(late.resolve("tofu"), task.tofu);
        assertThat(task.apply().notices()).allMatch(notice -> notice.contains(late.resolve("tofu") + " "));
    }

    private static TestBatch ran(TestBatch batch) {
        batch.run();
        return batch;
    }

    private int mode(String file) throws IOException {
        return Modes.of(Files.getPosixFilePermissions(task.directory.resolve(file)));
    }
}
