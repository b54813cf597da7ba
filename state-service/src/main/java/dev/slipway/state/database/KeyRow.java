package dev.slipway.state.database;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** A key, sealed with the operator's. */
@Entity
@Table(name = "keys")
public class KeyRow {
    @Id
    String name;

    byte[] sealed;

    protected KeyRow() {}

    byte[] sealed() {
        return sealed;
    }
}
