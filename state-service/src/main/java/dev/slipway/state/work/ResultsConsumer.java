package dev.slipway.state.work;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.messages.Message;
import dev.slipway.contracts.messages.SealedReports;
import dev.slipway.state.ledger.Transactions;
import io.smallrye.common.annotation.NonBlocking;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.jboss.logging.Logger;

/** Stores the executors' reports. What cannot be stored is dropped, since its executor sends it until it is. */
@ApplicationScoped
public class ResultsConsumer {
    private static final Logger LOG = Logger.getLogger(ResultsConsumer.class);

    private final Transactions transactions;

    ResultsConsumer(Transactions transactions) {
        this.transactions = transactions;
    }

    @Incoming("results-in")
    @NonBlocking
    Uni<Void> consume(List<String> records) {
        return store(Message.parseAll(records, SealedReports.class))
                .onFailure()
                .invoke(failure -> LOG.warnf("Cannot store results: %s", failure.getMessage()))
                .onFailure()
                .recoverWithNull();
    }

    Uni<Void> store(List<SealedReports> messages) {
        Map<String, List<SealedReports>> byBatch =
                messages.stream().collect(Collectors.groupingBy(SealedReports::batch));
        return transactions.onEachBatch(
                byBatch.keySet(),
                (ledger, batch) -> requireNonNull(byBatch.get(batch.id())).forEach(batch::store));
    }
}
