package dev.slipway.cli.shell;

import java.util.Optional;
import java.util.function.Supplier;

/** The terminal behind the standard streams, if there is one. */
public interface Terminal {
    /** The standard streams, with their file descriptors. */
    enum Channel {
        INPUT(0),
        OUTPUT(1),
        ERROR(2);

        final int descriptor;

        Channel(int descriptor) {
            this.descriptor = descriptor;
        }
    }

    /** A size in character cells. */
    record Size(int rows, int columns) {}

    boolean attached(Channel channel);

    /** The present size of the terminal that shows standard error. */
    Size size();

    /** Reads a line without showing what is typed. */
    Optional<String> hidingInput(Supplier<Optional<String>> reader);
}
