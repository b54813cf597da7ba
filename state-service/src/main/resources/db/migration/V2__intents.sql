-- What a batch was about to create. It outlasts the batch only if nobody knows whether the object was made.
alter table batches add column intent bytea;
create index batches_with_intents on batches (run) where intent is not null;
