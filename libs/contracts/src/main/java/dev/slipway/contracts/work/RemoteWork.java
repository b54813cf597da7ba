package dev.slipway.contracts.work;

/** Work on a host. */
public sealed interface RemoteWork extends Work permits Upload, RunScripts, Reboot, ManageService {
    Connection connection();

    /** Whether it is done as root, whoever logs in. */
    boolean sudo();

    RemoteWork over(Connection other);
}
