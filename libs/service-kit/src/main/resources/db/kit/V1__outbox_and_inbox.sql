create table outbox (
    seq       bigint generated always as identity primary key,
    record_id uuid  not null,
    topic     text  not null,
    key       text  not null,
    type      text,
    payload   bytea not null
) with (autovacuum_vacuum_cost_delay = 0, toast.autovacuum_vacuum_cost_delay = 0, vacuum_truncate = false,
        toast.vacuum_truncate = false);

-- Rows live for milliseconds, so compressing them would only cost time.
alter table outbox alter column payload set storage external;

create table inbox (
    record_id   text collate "C" primary key,
    received_at timestamptz not null default now()
);
create index on inbox using brin (received_at);

create table inbox_positions (
    topic       text,
    partition   integer,
    next_offset bigint not null,
    primary key (topic, partition)
);

create table set_aside (
    seq       bigint generated always as identity primary key,
    record_id text        not null,
    topic     text        not null,
    payload   bytea       not null,
    at        timestamptz not null default now()
);

-- Which database this was when it was last written to.
create table lineage (
    place    text not null,
    timeline text not null
);
