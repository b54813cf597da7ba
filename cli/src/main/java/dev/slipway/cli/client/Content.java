package dev.slipway.cli.client;

import java.io.IOException;
import java.io.OutputStream;

/** Bytes that are streamed to the server, and written again for each attempt. */
public interface Content {
    /** Throws {@link IOException} only for a failure of {@code out}, which it leaves open. */
    void writeTo(OutputStream out) throws IOException;
}
