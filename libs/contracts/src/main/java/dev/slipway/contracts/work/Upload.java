package dev.slipway.contracts.work;

import org.jspecify.annotations.Nullable;

/**
 * The {@code file} provisioner. It has either {@code content} or {@code source}.
 *
 * @param destination as the user wrote it
 */
public record Upload(
        Connection connection,
        String destination,
        @Nullable String content,
        @Nullable Source source,
        boolean sudo) implements RemoteWork {
    /**
     * A file or directory of the run's bundle.
     *
     * @param name the last element of its path on the user's machine
     * @param contentsOnly the user's path ended in a slash
     * @param live it is read from the run's directory as that is now, since local work may have made or changed it
     */
    public record Source(String path, String name, boolean contentsOnly, boolean live) {}

    @Override
    public Upload over(Connection other) {
        return new Upload(other, destination, content, source, sudo);
    }
}
