package dev.slipway.contracts.work;

import dev.slipway.contracts.WireName;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.tasks.Driver;
import java.util.Map;

/**
 * Writes a task's root module into the run's directory, and runs {@code terraform} or {@code tofu} on it.
 *
 * @param task also names the workspace
 * @param files by name, with the files of values
 * @param environment the providers' {@code task_env}, which is laid over the driver's
 */
public record RunTerraform(
        Operation operation,
        String task,
        Driver.Terraform driver,
        Map<String, String> files,
        Map<String, String> environment)
        implements Work {
    public enum Operation implements WireName {
        PLAN,
        APPLY,
        DESTROY
    }

    /** The one value of a plan's result, as JSON. */
    public record Planned(ChangeCounts changes, String text) {}

    @Override
    public String toString() {
        return "RunTerraform[" + task + "]";
    }
}
