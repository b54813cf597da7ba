package dev.slipway.state.retention;

import dev.slipway.contracts.tasks.TaskHealth;
import dev.slipway.state.database.Sql;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.List;

/** Deletes what ended before a time, unless something still needs it. */
record OldHistory(Sql sql, OffsetDateTime before) {
    /** In order, a run stays for being: its stack's newest, resumable, an open intent's, an open resume's, a firing's. */
    private static final String SPARE_RUN = """
            r.ended_at < ?
            and exists (select from runs later where later.stack = r.stack and later.number > r.number)
            and not (r.status <> 'SUCCEEDED' and r.action <> 'SERVICES' and r.applying_since is not null
                     and r.end_serial = (select serial from stacks where name = r.stack))
            and not exists (select from batches b where b.run = r.id and b.intent is not null)
            and not exists (select from runs resume where resume.resumes = r.id and resume.ended_at is null)
            and r.id not in (select unnest(string_to_array(runs, E'\\n')) from task_firings)""";

    /** Bounds how long a stack is locked. */
    private static final int RUNS_AT_ONCE = 20;

    private record Spare(String stack, List<String> runs) {}

    void deleteReceipts() throws SQLException {
        sql.update("delete from receipts where created_at < ?", before);
        sql.commit();
    }

    /** The events from which a task's health comes stay. */
    int deleteFirings() throws SQLException {
        int deleted = sql.update("""
                delete from task_firings where ended_at < ? and id not in
                  (select f.id from tasks t, lateral
                    (select id from task_firings where stack = t.stack and listed order by number desc limit ?) f)""", before, TaskHealth.EVENTS);
        sql.commit();
        return deleted;
    }

    int deleteRuns() throws SQLException {
        List<Spare> found = sql.list(
                "select stack, array_agg(id order by number) from runs r where " + SPARE_RUN + " group by stack",
                row -> new Spare(
                        row.getString(1), List.of((String[]) row.getArray(2).getArray())),
                before);
        int deleted = 0;
        for (Spare spare : found) {
            List<String> runs = spare.runs();
            for (int from = 0; from < runs.size(); from += RUNS_AT_ONCE) {
                deleted += delete(spare.stack(), runs.subList(from, Math.min(runs.size(), from + RUNS_AT_ONCE)));
            }
        }
        sql.commit();
        return deleted;
    }

    /** Asks again under the stack's lock, which every change to its runs takes. */
    private int delete(String stack, List<String> runs) throws SQLException {
        sql.each("select name from stacks where name = ? for no key update", locked -> {}, stack);
        int deleted = sql.update(
                "delete from runs r where id = any(?) and " + SPARE_RUN, runs.toArray(String[]::new), before);
        sql.commit();
        return deleted;
    }
}
