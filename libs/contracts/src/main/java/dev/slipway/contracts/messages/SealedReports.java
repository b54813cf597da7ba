package dev.slipway.contracts.messages;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.crypto.BrokenSealException;
import dev.slipway.contracts.crypto.Sealer;
import dev.slipway.contracts.work.Report;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/**
 * On {@code results}: consecutive reports about a batch, sealed with the key of one claim.
 *
 * @param first the number of the first report; each claim counts from 1
 */
public record SealedReports(int version, String batch, long fence, long first, String sealed) implements Message {
    public static SealedReports seal(String batch, long fence, long first, List<Report> reports, Sealer sealer) {
        byte[] sealed = sealer.seal(Json.bytes(new Content(reports)), context(first));
        return new SealedReports(
                VERSION, batch, fence, first, Base64.getEncoder().encodeToString(sealed));
    }

    /** Empty if the message was not sealed with this key, or was altered. */
    public Optional<List<Report>> open(Sealer sealer) {
        try {
            byte[] plain = sealer.open(Base64.getDecoder().decode(sealed), context(first));
            return Optional.of(Json.read(plain, Content.class).reports());
        } catch (BrokenSealException | IllegalArgumentException | UncheckedIOException e) {
            return Optional.empty();
        }
    }

    private static String context(long first) {
        return "reports/" + first;
    }

    record Content(List<Report> reports) {}
}
