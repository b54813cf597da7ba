package dev.slipway.state.access;

import dev.slipway.contracts.access.AuditEntry;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.state.AuditCalls;
import dev.slipway.state.database.Database;
import dev.slipway.state.http.Pages;
import dev.slipway.state.http.Refusals;
import dev.slipway.state.http.StackFilter;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jboss.resteasy.reactive.RestPath;

/** Writes and searches the audit log. */
@Path("/internal/v1/audit")
public class AuditRoutes {
    private final Database database;

    AuditRoutes(Database database) {
        this.database = database;
    }

    @POST
    @Produces(MediaType.APPLICATION_JSON)
    public Uni<Long> add(AuditCalls.NewEntry entry) {
        AuditRow row = new AuditRow(entry, Instant.now());
        return database.transaction(session -> session.persist(row)).map(stored -> row.id());
    }

    @POST
    @Path("{id}/outcome")
    public Uni<Void> conclude(@RestPath long id, AuditCalls.Outcome outcome) {
        return database.transaction(session -> session.find(AuditRow.class, id)
                .invoke(row ->
                        Refusals.found(row, "audit entry", Long.toString(id)).conclude(outcome))
                .replaceWithVoid());
    }

    @POST
    @Path("searches")
    public Uni<Page<AuditEntry>> search(AuditCalls.Search search) {
        long before = Refusals.number(search.cursor(), Long.MAX_VALUE);
        StackFilter filter = new StackFilter(search.patterns());
        Map<String, String> wanted = new TreeMap<>();
        Optional.ofNullable(search.stack()).ifPresent(value -> wanted.put("stack", value));
        Optional.ofNullable(search.run()).ifPresent(value -> wanted.put("run", value));
        Optional.ofNullable(search.actor()).ifPresent(value -> wanted.put("actor", value));
        Optional.ofNullable(search.action()).ifPresent(value -> wanted.put("action", value));
        String query = "from AuditRow where id < :cursor" + filter.condition("stack")
                + wanted.keySet().stream()
                        .map(column -> " and " + column + " = :" + column)
                        .collect(Collectors.joining())
                + " order by id desc";
        return database.read(session -> {
                    Mutiny.SelectionQuery<AuditRow> entries = filter.select(session, query, AuditRow.class);
                    wanted.forEach(entries::setParameter);
                    return entries.setParameter("cursor", before)
                            .setMaxResults(Pages.rowsFor(search.limit()))
                            .getResultList();
                })
                .map(rows -> Pages.of(rows, search.limit(), AuditRow::view, AuditRow::id));
    }
}
