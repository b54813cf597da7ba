package dev.slipway.state.ledger;

import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.api.StackView;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.state.StackHistory;
import dev.slipway.state.database.Vault;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A stack. Its row lock orders every transaction about the stack and its runs. */
@Entity
@Table(name = "stacks")
public class StackRow {
    @Id
    String name;

    String lineage;
    long serial;

    @Nullable
    String activeRun;

    /** Whether a state has ever been pushed. */
    boolean pushed;

    byte @Nullable [] lastApplied;
    byte @Nullable [] outputs;
    Instant createdAt;

    protected StackRow() {}

    public String name() {
        return name;
    }

    public String lineage() {
        return lineage;
    }

    public long serial() {
        return serial;
    }

    public @Nullable String activeRun() {
        return activeRun;
    }

    public StackView view(long resources) {
        return new StackView(name, serial, resources, activeRun, createdAt);
    }

    public Map<String, OutputView> outputs(Vault vault) {
        return outputs == null
                ? Map.of()
                : vault.open(outputs, "outputs/" + name, Outputs.class).byName();
    }

    public Optional<RunSettings> lastApplied(Vault vault) {
        return Optional.ofNullable(lastApplied).map(bytes -> vault.open(bytes, "applied/" + name, RunSettings.class));
    }

    public StackHistory history(Vault vault) {
        return new StackHistory(lastApplied(vault).orElse(null), pushed);
    }

    void setOutputs(Map<String, OutputView> values, Vault vault) {
        if (!values.equals(outputs(vault))) {
            outputs = vault.seal(new Outputs(values), "outputs/" + name);
            serial++;
        }
    }

    void setLastApplied(RunSettings settings, Vault vault) {
        lastApplied = vault.seal(settings, "applied/" + name);
    }
}
