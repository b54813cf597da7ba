package dev.slipway.contracts.work;

import dev.slipway.contracts.api.Caller;

/** The rule on where local work is done, which the gateway, the state service and the executors all follow. */
public final class LocalWork {
    /** The code of a refusal. */
    public static final String OFF = "local_work_off";

    public static final String HOW_TO_ALLOW =
            "Only the local server does that unasked, for its admin token and a caller with a directory"
                    + " of its own. An operator allows it for other runs with the setting slipway.local-work=true"
                    + " (SLIPWAY_LOCAL_WORK=true), on the gateway and the executors.";

    private LocalWork() {}

    /** Otherwise the run needs a workspace, and the operator's consent. */
    public static boolean inCallersDirectory(boolean localServer, Caller caller) {
        return localServer
                && !caller.ofGuest()
                && !(caller.directory().equals(Caller.ANONYMOUS.directory())
                        && caller.home().equals(Caller.ANONYMOUS.home()));
    }
}
