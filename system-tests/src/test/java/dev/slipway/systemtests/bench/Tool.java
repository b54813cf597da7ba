package dev.slipway.systemtests.bench;

import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.Server;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A command that carries the workload out, and the file that it reads in its directory. */
record Tool(String name, Path file, String fileName, List<String> command, Map<String, String> environment) {
    static final Path FILES = Build.ROOT.resolve("system-tests/src/test/resources/bench");

    static Tool slipway(String name, Path configuration, Server server, int hosts) {
        return new Tool(
                name,
                configuration,
                "main.tf",
                List.of(Build.ROOT.resolve("slipway").toString(), "apply", "-auto-approve", "-parallelism=" + hosts),
                server.clientEnvironment());
    }

    static Tool openTofu(String name, Path configuration, int hosts) {
        return new Tool(
                name,
                configuration,
                "main.tf",
                List.of("tofu", "apply", "-auto-approve", "-input=false", "-no-color", "-parallelism=" + hosts),
                Map.of("CHECKPOINT_DISABLE", "1"));
    }

    /** The least that any tool can do: one login and one command for each host. */
    static Tool floor(int hosts) {
        return new Tool(
                "The floor: `ssh`",
                FILES.resolve("floor.sh"),
                "floor.sh",
                List.of("sh", "floor.sh", Integer.toString(hosts)),
                Map.of());
    }

    static Tool ansible() {
        return new Tool(
                "Ansible",
                FILES.resolve("playbook.yml"),
                "playbook.yml",
                List.of("ansible-playbook", "-f50", "-i", "hosts.txt", "-e", "@terraform.tfvars.json", "playbook.yml"),
                Map.of(
                        "ANSIBLE_PIPELINING", "1",
                        "ANSIBLE_HOST_KEY_CHECKING", "0",
                        "ANSIBLE_SSH_ARGS",
                                "-F none -o ControlMaster=auto -o ControlPersist=30 -o UserKnownHostsFile=/dev/null",
                        "LC_ALL", "C.UTF-8"));
    }
}
