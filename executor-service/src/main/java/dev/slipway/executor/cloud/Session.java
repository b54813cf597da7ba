package dev.slipway.executor.cloud;

/** A login to a cloud. The steps of one run share it, from many threads, which lets it batch their calls. */
public interface Session extends AutoCloseable {
    /** How many requests a session may have under way. */
    int CALLS_AT_ONCE = 10;

    /**
     * Where this session's objects are, as in "AWS account 123456789012". It is stored with each object, which no
     * session elsewhere may then take for gone. So it must not change with the user, the credential or the release.
     */
    String account();

    @Override
    void close();
}
