package dev.slipway.contracts.work;

import dev.slipway.contracts.WireName;

/**
 * Does one thing with a service on its host.
 *
 * @param owner hexadecimal digits that stand for the object whose service it is. Installing takes a service of this name
 *     over from another owner, and every other operation treats another owner's as absent.
 * @param lines how much of the log to print
 */
public record ManageService(
        Connection connection, boolean sudo, Operation operation, Service service, String owner, int lines)
        implements RemoteWork {
    public enum Operation implements WireName {
        /** Installs and starts it, and waits until it is ready. One that is the same and running is left alone. */
        INSTALL,
        /** Stops and removes it, if it is there. */
        REMOVE,
        /** The result's one value is a {@link ServiceStatus} in JSON. */
        STATUS,
        /** Prints the end of its log as the step's output. */
        LOGS,
        /** Starts it again, also if it was stopped, and waits until it is ready. */
        RESTART,
        STOP
    }

    @Override
    public ManageService over(Connection other) {
        return new ManageService(other, sudo, operation, service, owner, lines);
    }

    public ManageService doing(Operation other, int logLines) {
        return new ManageService(connection, sudo, other, service, owner, logLines);
    }
}
