package dev.slipway.contracts.planning;

import dev.slipway.contracts.work.ManageService;
import java.util.List;

/**
 * A service that an object has, or may have, on a host.
 *
 * @param identity its name and the account that it runs under, which together tell it from any other
 * @param step installs it
 * @param settled the step is known to have succeeded. The service is stored before that, so that none is ever forgotten.
 */
public record InstalledService(String identity, Provisioners.Step step, List<String> secrets, boolean settled) {
    public ManageService work() {
        return (ManageService) step.work();
    }

    public InstalledService unsettled() {
        return new InstalledService(identity, step, secrets, false);
    }

    @Override
    public String toString() {
        return "InstalledService[" + work().service().name() + "]";
    }
}
