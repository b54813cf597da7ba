package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The server has only the bundle, so modules that are not below the directory must travel in it. */
@SystemTest
final class OutsideModuleTest {
    /** The shell makes the names, since this JVM's locale may not be able to. */
    private static final String LAYOUT = """
            shared="../$(printf 'modul\\303\\251s partag\\303\\251s')"
            mkdir -p prod && cd prod && mkdir -p "$shared/motd" .terraform/modules/got/.git
            cat > main.tf <<END
            module "near" { source = "$shared/motd" }
            module "got" { source = "git::https://example.com/got.git" }
            output "both" { value = "\\${module.near.text} \\${module.got.text}" }
            END
            for module in "$shared/motd" .terraform/modules/got; do
              printf %s "${module##*/}" > "$module/a file.txt"
              cat > "$module/main.tf" <<'END'
            data "local_file" "name" { filename = "name.txt" }
            output "text" { value = file("${path.module}/${trimspace(data.local_file.name.content)}") }
            END
            done
            echo a file.txt > name.txt
            echo '{"Modules": [{"Key": "got", "Source": "git::https://example.com/got.git",
              "Dir": ".terraform/modules/got"}]}' > .terraform/modules/modules.json
            """;

    @Test
    void theirFilesAreThereEvenIfOnlyThePlanKnowsTheNames(Lab lab, LocalInstance server) throws IOException {
        Stack stack = lab.stack(server);
        Program.run(List.of("sh", "-ec", LAYOUT), Map.of(), stack.directory()).succeeded();

        Outcome applied = stack.cli()
                .with("LC_ALL", "C.UTF-8")
                .run("apply", "-auto-approve", "prod")
                .succeeded();

        assertThat(applied.err()).contains("1 module from outside", "modulés partagés/motd");
        assertThat(applied.out()).contains("both = \"motd got\"");
    }
}
