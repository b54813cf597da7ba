package dev.slipway.contracts.api;

import dev.slipway.contracts.WireName;

/** What a plan does with a resource instance or an output. */
public enum ChangeAction implements WireName {
    NONE,
    CREATE,
    UPDATE,
    REPLACE,
    DELETE,
    /** A data source that can be read only during the apply. */
    READ,
    /** The object leaves the state, and is not deleted. */
    FORGET,
    /** A tainted instance is kept, and its remaining provisioners run. */
    RESUME;

    public boolean creates() {
        return this == CREATE || this == REPLACE;
    }

    public boolean deletes() {
        return this == DELETE || this == REPLACE;
    }
}
