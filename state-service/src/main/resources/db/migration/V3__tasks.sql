-- One row: what the tasks that the API creates are given, and how many firings have ended.
create table task_book (
    id    integer primary key,
    setup bytea,
    ended bigint not null
);
insert into task_book values (1, null, 0);

create table tasks (
    stack       text primary key references stacks,
    name        text not null,
    version     bigint not null,
    configured  boolean not null,
    enabled     boolean not null,
    deleting    boolean not null,
    definition  bytea not null,
    seen        text,
    last_failed boolean not null,
    last_tick   timestamptz not null,
    delivery    bytea
);

create table task_deliveries (
    stack  text not null references tasks on delete cascade,
    digest text not null,
    primary key (stack, digest)
);

-- A firing needs no task: an inspection has none.
create table task_firings (
    id         text primary key,
    position   bigint generated always as identity,
    number     bigint unique,
    stack      text not null references stacks,
    task       text not null,
    purpose    text not null,
    reason     text not null,
    -- Whether it is in its task's history, which deleting the task clears.
    listed     boolean not null,
    definition bytea,
    config     bytea not null,
    retries    integer not null,
    due_at     timestamptz not null,
    live_run   text,
    runs       text not null,
    seen       text,
    started_at timestamptz not null,
    ended_at   timestamptz,
    error      bytea
);
create index task_firings_open on task_firings (stack, position) where ended_at is null;
create index task_firings_listed on task_firings (stack, number) where listed;
