-- The traceparent of the request that started the run.
alter table runs add column trace text;

-- For finding the runs that are open or old, and for the key that deleting one must check.
create index runs_by_end on runs (ended_at);
create index runs_that_resume on runs (resumes) where resumes is not null;

alter table receipts add column created_at timestamptz not null default now();

-- When pruning first found that nothing names the blob. Storing it again clears this, and renews created_at.
alter table blobs add column unused_since timestamptz;
