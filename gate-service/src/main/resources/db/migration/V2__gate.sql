-- Only calls that went to people have a row. Names and keys are stored as digests, since they may hold secrets.
create table actions (
    id         uuid primary key,
    owner      text collate "C" not null,
    repeat_key text collate "C" not null,
    status     text  not null,
    due_at     timestamptz,
    denied_at  timestamptz,
    ended_at   timestamptz,
    state      bytea not null
);
create index on actions (owner) where status = 'pending';
create index on actions (repeat_key, denied_at) where denied_at is not null;
create index on actions (due_at) where due_at is not null;
create index on actions (ended_at) where ended_at is not null;

-- Running totals make any window two index lookups, however much it holds.
create table spending (
    counter      text collate "C",
    at           timestamptz,
    total_before numeric not null,
    total_after  numeric,
    primary key (counter, at, total_after)
);
create index on spending using brin (at);

create table idempotency (
    key    text collate "C" primary key,
    call   text        not null,
    at     timestamptz not null,
    answer bytea       not null
);
create index on idempotency (at);
