package dev.slipway.state.ledger;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.planning.FoundServices;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.state.database.Vault;
import io.smallrye.mutiny.Uni;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import org.hibernate.reactive.mutiny.Mutiny;

/** One of a run's large parts. */
@Entity
@Table(name = "run_documents")
@IdClass(DocumentRow.Key.class)
public class DocumentRow {
    public record Key(String run, String name) {}

    /** A part that a run may have, and its type. */
    public record Kind<T>(String name, Class<T> type) {}

    public static final Kind<RunSettings> SETTINGS = new Kind<>("settings", RunSettings.class);
    public static final Kind<Plan> PLAN = new Kind<>("plan", Plan.class);
    public static final Kind<PlanView> PLAN_VIEW = new Kind<>("plan-view", PlanView.class);

    public static final Kind<FoundServices> SERVICES = new Kind<>("services", FoundServices.class);

    @Id
    String run;

    @Id
    String name;

    byte[] content;

    protected DocumentRow() {}

    private DocumentRow(String run, String name, byte[] content) {
        this.run = run;
        this.name = name;
        this.content = content;
    }

    public static <T> DocumentRow of(String run, Kind<T> kind, T value, Vault vault) {
        return new DocumentRow(run, kind.name(), vault.seal(requireNonNull(value), context(run, kind)));
    }

    public static <T> Uni<T> read(Mutiny.Session session, String run, Kind<T> kind, Vault vault) {
        return session.find(DocumentRow.class, new Key(run, kind.name()))
                .map(row -> vault.open(row.content, context(run, kind), kind.type()));
    }

    private static String context(String run, Kind<?> kind) {
        return kind.name() + "/" + run;
    }
}
