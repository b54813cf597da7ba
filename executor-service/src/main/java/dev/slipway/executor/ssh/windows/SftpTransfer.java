package dev.slipway.executor.ssh.windows;

import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import dev.slipway.executor.ssh.journal.Payload;
import dev.slipway.executor.ssh.login.Seat;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.channel.exception.SshChannelOpenException;
import org.apache.sshd.common.util.ExceptionUtils;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClientFactory;
import org.apache.sshd.sftp.common.SftpConstants;
import org.apache.sshd.sftp.common.SftpException;
import org.jspecify.annotations.Nullable;

/** Sends a file, or a tree, to a path that does not exist yet. */
final class SftpTransfer {
    private static final Duration ENDING_LIMIT = Duration.ofSeconds(5);

    /** A login's other steps may have the host's spare sessions, but give them back. */
    private static final Duration PAUSE_FOR_A_SESSION = Duration.ofMillis(250);

    private static final Duration LIMIT_FOR_A_SESSION = Duration.ofMinutes(10);

    /**
     * @param suffix what follows the root in its path
     * @param content absent for a directory
     */
    record Item(String suffix, @Nullable Payload content) {}

    private final Seat seat;
    private final String root;
    private final List<Item> items;

    SftpTransfer(Seat seat, String root, List<Item> items) {
        this.seat = seat;
        this.root = root;
        this.items = items;
    }

    /** Returns why the host refused, if it did. The library blocks, so it works on a thread that can be interrupted. */
    Optional<String> send(Watch watch) throws IOException, StoppedException, InterruptedException {
        CompletableFuture<Optional<String>> result = new CompletableFuture<>();
        Thread sender = Thread.ofVirtual().name("sftp").start(() -> {
            try {
                result.complete(transfer());
            } catch (IOException | InterruptedException | RuntimeException | LinkageError e) {
                result.completeExceptionally(e);
            }
        });
        try {
            watch.await(result, Instant.MAX);
            return result.get();
        } catch (ExecutionException e) {
            throw new IOException("the SFTP transfer broke off", e.getCause());
        } finally {
            sender.interrupt();
            // The host can remove the temporary file only once it is closed.
            sender.join(ENDING_LIMIT);
        }
    }

    private Optional<String> transfer() throws IOException, InterruptedException {
        ClientSession session = seat.session();
        Instant limit = Instant.now().plus(LIMIT_FOR_A_SESSION);
        SftpClient client = null;
        while (client == null) {
            try {
                client = SftpClientFactory.instance().createSftpClient(session);
            } catch (IOException e) {
                if (!session.isOpen() || Thread.currentThread().isInterrupted()) {
                    throw e;
                }
                if (!(ExceptionUtils.resolveExceptionCause(e) instanceof SshChannelOpenException)) {
                    return Optional.of(
                            "the host gave no SFTP. Its sshd_config needs the line \"Subsystem sftp sftp-server.exe\".");
                }
                if (Instant.now().isAfter(limit)) {
                    return Optional.of("the host refused a session for SFTP. Its MaxSessions must be at least 10.");
                }
                Thread.sleep(PAUSE_FOR_A_SESSION);
            }
        }
        try (SftpClient sftp = client) {
            return write(sftp);
        }
    }

    private Optional<String> write(SftpClient sftp) throws IOException {
        for (Item item : items) {
            Payload payload = item.content();
            try {
                if (payload == null) {
                    sftp.mkdir(root + item.suffix());
                } else {
                    try (InputStream content = payload.content().get()) {
                        sftp.put(content, root + item.suffix());
                    }
                }
            } catch (SftpException e) {
                String name = item.suffix().isEmpty() ? "" : item.suffix().substring(1) + ": ";
                String hint = e.getStatus() == SftpConstants.SSH_FX_FAILURE ? " The disk may be full." : "";
                return Optional.of(name + e.getMessage() + "." + hint);
            }
        }
        return Optional.empty();
    }
}
