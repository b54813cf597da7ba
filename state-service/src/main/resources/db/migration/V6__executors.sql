-- What each executor last said about itself. No claim or lease depends on it.
create table executors (
    name       text primary key,
    pool       text not null,
    host       text not null,
    version    text not null,
    capacity   integer not null,
    busy       integer not null,
    stopped    boolean not null,
    started_at timestamptz not null,
    seen_at    timestamptz not null
);
