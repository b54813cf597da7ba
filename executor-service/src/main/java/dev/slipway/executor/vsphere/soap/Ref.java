package dev.slipway.executor.vsphere.soap;

/** A reference to a managed object, such as the {@code VirtualMachine} {@code vm-42}. */
public record Ref(String type, String id) {
    @Override
    public String toString() {
        return id;
    }
}
