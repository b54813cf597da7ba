package dev.slipway.contracts.tasks;

import dev.slipway.contracts.api.Caller;
import java.util.List;
import java.util.Map;

/**
 * What the tasks of one configuration share.
 *
 * @param owner names the configuration. Handing it over again replaces the tasks that it had.
 * @param caller the directory that relative modules are found from
 * @param workingDirectory absolute
 * @param bufferPeriod complete
 * @param timeZone of the schedules
 */
public record TaskSetup(
        String owner,
        Caller caller,
        String workingDirectory,
        BufferPeriod bufferPeriod,
        ConsulAccess consul,
        Driver driver,
        List<TaskProvider> providers,
        String timeZone) {
    public TaskSetup withCaller(Caller other) {
        return new TaskSetup(owner, other, workingDirectory, bufferPeriod, consul, driver, providers, timeZone);
    }

    /** Enough to write a task's root module. The providers' arguments keep their shapes, with null for each value. */
    public TaskSetup withoutSecrets() {
        Driver.Terraform program = driver.terraform();
        return new TaskSetup(
                owner,
                caller.withEnvironment(Map.of()),
                workingDirectory,
                bufferPeriod,
                new ConsulAccess(consul.address(), null, null, TlsSettings.DEFAULT, consul.dialTimeout()),
                new Driver(
                        program == null
                                ? null
                                : new Driver.Terraform(
                                        program.path(),
                                        program.version(),
                                        program.log(),
                                        program.persistLog(),
                                        program.backend(),
                                        Map.of(),
                                        Map.of()),
                        driver.requiredProviders()),
                providers.stream().map(TaskProvider::withoutSecrets).toList(),
                timeZone);
    }
}
