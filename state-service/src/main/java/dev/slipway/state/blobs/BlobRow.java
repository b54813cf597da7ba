package dev.slipway.state.blobs;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** A sealed byte string, named by its content. */
@Entity
@Table(name = "blobs")
public class BlobRow {
    @Id
    String id;

    byte[] content;

    protected BlobRow() {}

    byte[] content() {
        return content;
    }
}
