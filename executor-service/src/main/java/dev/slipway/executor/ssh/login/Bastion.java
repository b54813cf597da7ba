package dev.slipway.executor.ssh.login;

import dev.slipway.contracts.work.Connection;
import dev.slipway.executor.control.FailureException;
import java.io.IOException;
import java.security.PublicKey;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The hop before one host. Its failures say that they are the bastion's. */
final class Bastion {
    private static final Pattern ARGUMENT =
            Pattern.compile("\\b(host_key|private_key|private_key_passphrase)\\b|^certificate\\b");

    private final Connection connection;
    private final Supplier<Seat> seats;

    /** An open tunnel, and the key that the bastion showed. */
    record Passage(Wire wire, PublicKey key) {}

    Bastion(Connection connection, Supplier<Seat> seats) {
        this.connection = connection;
        this.seats = seats;
    }

    Passage reach(Connection target, Duration limit) throws IOException, FailureException, InterruptedException {
        Seat seat = seats.get();
        Tunnel tunnel = new Tunnel(seat, target);
        try {
            HostSession session = logIn(seat);
            open(tunnel, session, target, limit);
            return new Passage(tunnel, Handshake.of(session).hostKey());
        } catch (IOException | FailureException | InterruptedException | RuntimeException e) {
            tunnel.close();
            throw e;
        }
    }

    private HostSession logIn(Seat seat) throws IOException, FailureException, InterruptedException {
        try {
            return seat.awaitSession();
        } catch (RefusedException e) {
            throw new RefusedException(e.code(), "at the bastion " + connection + ", " + e.getMessage());
        } catch (FailureException e) {
            throw blamed(connection, e);
        }
    }

    private void open(Tunnel tunnel, HostSession session, Connection target, Duration limit)
            throws RefusedException, InterruptedException {
        try {
            tunnel.open(session, limit);
        } catch (IOException | IllegalStateException e) {
            throw RefusedException.unreachable(
                    session.isOpen()
                            ? "the bastion " + connection.address() + " could not reach " + target.address() + ": "
                                    + RefusedException.of(e).getMessage()
                            : "the connection to the bastion " + connection.address() + " was lost");
        }
    }

    /** The same failure, in the names that the bastion's arguments have. */
    static FailureException blamed(Connection bastion, FailureException failure) {
        return new FailureException(
                failure.code(),
                "At the bastion " + bastion + ": "
                        + ARGUMENT.matcher(failure.getMessage()).replaceAll("bastion_$0"));
    }
}
