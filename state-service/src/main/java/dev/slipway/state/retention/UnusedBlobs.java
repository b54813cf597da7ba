package dev.slipway.state.retention;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.slipway.state.database.Sql;
import dev.slipway.state.database.Vault;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the blobs that nothing names. Bundles share chunks, and their ids lie in sealed values, so those are opened and
 * searched. Any text that looks like a blob's id counts, wherever in the value it stands.
 */
record UnusedBlobs(Sql sql, Vault vault) {
    private static final Pattern ID = Pattern.compile("\"([0-9a-f]{64})\"");
    private static final int DELETED_AT_ONCE = 100;

    /** Each gives sealed values with their contexts. A wrong context fails the round, and so deletes nothing. */
    private static final List<String> HOLDERS = List.of(
            "select 'applied/' || name, last_applied from stacks where last_applied is not null",
            "select 'resource/' || stack || '/' || address, content from resources",
            "select 'task/' || stack, definition from tasks",
            "select 'firing/' || id, definition from task_firings where definition is not null",
            "select 'settings/' || run, content from run_documents where name = 'settings'",
            """
            select 'plan/' || d.run, d.content from run_documents d join runs r on r.id = d.run
            where d.name = 'plan' and r.ended_at is null""");

    /**
     * A blob goes when two rounds in a row have found it unused. That spares one whose id a request had read, and not yet
     * stored again, when its last holder went.
     */
    int delete(OffsetDateTime storedBefore, OffsetDateTime unusedBefore) throws SQLException {
        List<String> unused = find(storedBefore);
        String[] ids = unused.toArray(String[]::new);
        sql.update(
                "update blobs set unused_since = null where unused_since is not null and id not in (select unnest(?))",
                (Object) ids);
        sql.commit();
        int deleted = 0;
        for (int from = 0; from < unused.size(); from += DELETED_AT_ONCE) {
            String[] some = unused.subList(from, Math.min(unused.size(), from + DELETED_AT_ONCE))
                    .toArray(String[]::new);
            deleted += sql.update("delete from blobs where id = any(?) and unused_since < ?", some, unusedBefore);
            sql.update(
                    "update blobs set unused_since = now() where id = any(?) and unused_since is null and created_at < ?",
                    some,
                    storedBefore);
            sql.commit();
        }
        return deleted;
    }

    /** In one snapshot, so that an id which moves from one holder to another is seen in one of them. */
    private List<String> find(OffsetDateTime storedBefore) throws SQLException {
        sql.update("set transaction isolation level repeatable read read only");
        Set<String> unused = new HashSet<>(
                sql.list("select id from blobs where created_at < ?", row -> row.getString(1), storedBefore));
        if (!unused.isEmpty()) {
            Set<String> named = new HashSet<>();
            for (String holder : HOLDERS) {
                collect(named, holder);
            }
            Set<String> chunks = new HashSet<>();
            collect(chunks, "select 'blob/' || id, content from blobs where id = any(?)", (Object)
                    named.toArray(String[]::new));
            unused.removeAll(named);
            unused.removeAll(chunks);
        }
        sql.commit();
        return List.copyOf(unused);
    }

    private void collect(Set<String> ids, String query, Object... parameters) throws SQLException {
        sql.each(
                query,
                row -> {
                    Matcher id = ID.matcher(new String(vault.openBytes(row.getBytes(2), row.getString(1)), ISO_8859_1));
                    while (id.find()) {
                        ids.add(id.group(1));
                    }
                },
                parameters);
    }
}
