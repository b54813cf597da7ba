-- A row is stored with its run, and is due once that has ended.
create table callbacks (
    run      text primary key references runs on delete cascade,
    host     text not null,
    status   text not null,
    attempts integer not null,
    error    text,
    -- These two are kept only while the callback is pending.
    due_at   timestamptz,
    target   bytea
);
create index callbacks_due on callbacks (due_at) where due_at is not null;
