package dev.slipway.executor.ssh.login;

import java.io.IOException;

/** A stream to a host's port that a bastion or a proxy carries. One thread may read while another writes. */
interface Wire extends AutoCloseable {
    /** The next bytes, or none at the end. */
    byte[] read() throws IOException, InterruptedException;

    void write(byte[] bytes, int offset, int length) throws IOException, InterruptedException;

    /** Never blocks, and ends a read or write that is under way. */
    @Override
    void close();
}
