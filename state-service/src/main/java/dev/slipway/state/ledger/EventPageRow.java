package dev.slipway.state.ledger;

import dev.slipway.contracts.api.RunEvent;
import dev.slipway.state.database.Vault;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.util.ArrayList;
import java.util.List;

/** Consecutive events of a run. One row for many keeps a busy run's writes few. */
@Entity
@Table(name = "event_pages")
@IdClass(EventPageRow.Key.class)
public class EventPageRow {
    public record Key(String run, long lastEvent) {}

    record Content(List<RunEvent> events) {}

    private static final int PAGE_WEIGHT = 256 * 1024;
    private static final int EVENT_WEIGHT = 256;

    @Id
    String run;

    @Id
    long lastEvent;

    byte[] content;

    protected EventPageRow() {}

    private EventPageRow(String run, List<RunEvent> events, Vault vault) {
        this.run = run;
        this.lastEvent = events.getLast().id();
        this.content = vault.seal(new Content(events), context(run, lastEvent));
    }

    static List<EventPageRow> of(String run, List<RunEvent> events, Vault vault) {
        List<EventPageRow> pages = new ArrayList<>();
        int from = 0;
        int weight = 0;
        for (int next = 1; next <= events.size(); next++) {
            weight += EVENT_WEIGHT
                    + (events.get(next - 1) instanceof RunEvent.Output output
                            ? output.text().length()
                            : 0);
            if (weight >= PAGE_WEIGHT || next == events.size()) {
                pages.add(new EventPageRow(run, events.subList(from, next), vault));
                from = next;
                weight = 0;
            }
        }
        return pages;
    }

    public List<RunEvent> events(Vault vault) {
        return vault.open(content, context(run, lastEvent), Content.class).events();
    }

    private static String context(String run, long lastEvent) {
        return "events/" + run + "/" + lastEvent;
    }
}
