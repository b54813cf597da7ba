-- Every bytea column is sealed with the data key, and the data key with the operator's secret key.

create table keys (
    name   text primary key,
    sealed bytea not null
);

create table blobs (
    id         text primary key,
    content    bytea not null,
    created_at timestamptz not null default now()
);
-- Ciphertext does not compress.
alter table blobs alter content set storage external;

create table stacks (
    name         text primary key,
    lineage      text not null,
    serial       bigint not null default 0,
    active_run   text,
    pushed       boolean not null default false,
    last_applied bytea,
    outputs      bytea,
    created_at   timestamptz not null
);

create table resources (
    stack     text not null references stacks,
    digest    text not null,
    address   text not null,
    content   bytea not null,
    host_keys text not null,
    primary key (stack, digest)
);

-- What a change to the state was answered with, for a request that repeats its Idempotency-Key.
create table receipts (
    stack           text not null references stacks,
    idempotency_key text not null,
    content         bytea not null,
    primary key (stack, idempotency_key)
);

create table runs (
    id              text primary key,
    number          bigint generated always as identity unique,
    stack           text not null references stacks,
    action          text not null,
    goal            text not null,
    status          text not null,
    auto_approve    boolean not null,
    idempotency_key text,
    request_digest  text not null,
    resumes         text references runs on delete set null,
    base_serial     bigint not null,
    end_serial      bigint not null,
    step_counts     text not null,
    change_counts   text,
    open_batches    integer not null,
    last_event      bigint not null,
    last_outcome    bigint not null,
    loads           integer not null,
    edited          boolean not null,
    created_at      timestamptz not null,
    started_at      timestamptz,
    applying_since  timestamptz,
    stopping_since  timestamptz,
    ended_at        timestamptz,
    workspace_executor text,
    workspace_seen_at  timestamptz,
    outputs         bytea,
    error           bytea,
    warnings        bytea,
    unique (stack, idempotency_key)
);
create index runs_by_stack on runs (stack, number);
create index runs_open on runs (stack, number) where status in ('QUEUED', 'PLANNING', 'APPLYING');

-- The large parts of a run, which most transactions do not need.
create table run_documents (
    run     text not null references runs on delete cascade,
    name    text not null,
    content bytea not null,
    primary key (run, name)
);

create table steps (
    id          text primary key,
    run         text not null references runs on delete cascade,
    batch       text not null,
    position    integer not null,
    read_only   boolean not null,
    address     text not null,
    kind        text not null,
    host        text,
    file        text,
    line        integer not null,
    status      text not null,
    exit_status integer,
    output_offset bigint not null,
    started_at  timestamptz,
    ended_at    timestamptz,
    last_output bytea,
    error       bytea
);
create index steps_by_run on steps (run, position);
create index steps_by_batch on steps (batch);

create table batches (
    id             text primary key,
    run            text not null references runs on delete cascade,
    pool           text not null,
    route          text not null,
    address        text not null,
    local_work     boolean not null,
    terms          bytea not null,
    hosts          text not null,
    fence          bigint not null,
    executor       text,
    lease_until    timestamptz not null,
    announce_at    timestamptz not null,
    announcements  integer not null,
    stored_reports bigint not null,
    outcome_number bigint,
    outcome        bytea
);
create index batches_by_run on batches (run, outcome_number);
create index batches_open on batches (run) where outcome_number is null;

-- Kept only while the run is open.
create table batch_inputs (
    batch   text primary key,
    run     text not null references runs on delete cascade,
    content bytea not null
);
create index batch_inputs_by_run on batch_inputs (run);

-- A row holds the events of one transaction, up to and including last_event.
create table event_pages (
    run        text not null references runs on delete cascade,
    last_event bigint not null,
    content    bytea not null,
    primary key (run, last_event)
);
