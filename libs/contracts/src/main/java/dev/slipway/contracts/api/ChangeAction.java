package dev.slipway.contracts.api;

import dev.slipway.contracts.WireName;

/** What a plan does with a resource instance or an output. */
public enum ChangeAction implements WireName {
    NONE,
    CREATE,
    UPDATE,
    REPLACE,
    DELETE;

    public boolean creates() {
        return this == CREATE || this == REPLACE;
    }

    public boolean deletes() {
        return this == DELETE || this == REPLACE;
    }
}
