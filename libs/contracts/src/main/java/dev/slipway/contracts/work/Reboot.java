package dev.slipway.contracts.work;

/** The {@code reboot} provisioner. It ends when the host is back with a new boot id. */
public record Reboot(Connection connection, boolean sudo) implements RemoteWork {
    @Override
    public Reboot over(Connection other) {
        return new Reboot(other, sudo);
    }
}
