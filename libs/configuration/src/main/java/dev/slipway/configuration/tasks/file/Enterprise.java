package dev.slipway.configuration.tasks.file;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;

/** The options of Consul-Terraform-Sync Enterprise, each with what to use instead. */
final class Enterprise {
    private static final String SUMMARY = "Enterprise option";

    private Enterprise() {}

    static void refuseAtTop(Section root) {
        for (String key : List.of("license", "license_path")) {
            root.refuse(key, SUMMARY, "Slipway needs no license. Remove " + key + ".");
        }
        root.refuse(
                "high_availability",
                SUMMARY,
                "Remove high_availability. Run a server with two or more planners, which take over each other's tasks,"
                        + " and hand the configuration to it with SLIPWAY_ADDR.");
    }

    /** Empty ones are accepted, as in the free edition. */
    static void refuseInTask(Section task) {
        task.conceal("terraform_version");
        task.conceal("terraform_cloud_workspace");
        if (task.filled("terraform_version").isPresent()) {
            task.error(
                    "terraform_version",
                    SUMMARY,
                    "All tasks run the same program. Set version in the driver \"terraform\" block instead.");
        }
        if (!task.members("terraform_cloud_workspace").isEmpty()) {
            task.error(
                    "terraform_cloud_workspace",
                    SUMMARY,
                    "Remove terraform_cloud_workspace. A task runs on Slipway's executors, so run those where its"
                            + " agents would be.");
        }
    }

    static Diagnostic cloudDriver(SourceRange range) {
        return Diagnostic.error(
                SUMMARY,
                "Slipway runs tasks on its own executors, and keeps their runs and logs. Use driver \"terraform\" with a"
                        + " backend for the state, or driver \"slipway\".",
                range);
    }
}
