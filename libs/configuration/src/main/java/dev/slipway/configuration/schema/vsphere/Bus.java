package dev.slipway.configuration.schema.vsphere;

import dev.slipway.configuration.schema.Attributes;
import java.util.Locale;

/** A kind of disk controller. A disk's {@code unit_number} counts on through all the controllers of its kind. */
public enum Bus {
    SCSI(15),
    SATA(30),
    IDE(2),
    NVME(64);

    /** The place that a SCSI controller takes on its own bus, and that unit numbers skip. */
    private static final int SCSI_CONTROLLER = 7;

    private final int units;

    Bus(int units) {
        this.units = units;
    }

    /** The kind of a {@code disk} block, which is SCSI unless it says otherwise. */
    public static Bus of(Attributes disk) {
        return valueOf(disk.findString("controller_type").orElse("scsi").toUpperCase(Locale.ROOT));
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The argument that says how many such controllers a machine has. */
    public String countArgument() {
        return word() + "_controller_count";
    }

    public long controllerOf(long unitNumber) {
        return unitNumber / units;
    }

    /** The place on its controller. */
    public long slotOf(long unitNumber) {
        long slot = unitNumber % units;
        return this == SCSI && slot >= SCSI_CONTROLLER ? slot + 1 : slot;
    }

    public long unitNumber(long controller, long slot) {
        return controller * units + (this == SCSI && slot > SCSI_CONTROLLER ? slot - 1 : slot);
    }
}
