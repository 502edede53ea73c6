-- The leaf's bytes are the record. The other columns repeat parts of it for searching.
create table leaves (
  seq        bigint primary key,
  at         timestamptz not null,
  action_id  uuid,
  type       text collate "C" not null,
  agent      text collate "C",
  tool       text collate "C",
  outcome    text collate "C",
  rule       text collate "C",
  operator   text collate "C",
  leaf       bytea   not null,
  in_session boolean not null
);
create index on leaves (action_id);
create index on leaves (type, seq) where type like 'audit.%';

-- What agents and operators wrote. A leaf holds only its salted hash.
create table contents (
  seq     bigint primary key,
  content bytea not null
);

-- Compressing a large call would cost as much as all else that is done with it.
alter table contents alter column content set storage external;

create table tree (
  size bigint not null,
  edge bytea  not null
) with (fillfactor = 10);
insert into tree values (0, '');

create table subtrees (
  level    integer,
  position bigint,
  hash     bytea not null,
  primary key (level, position)
);

revoke update, delete, truncate on leaves, subtrees from "${role}";
revoke update, truncate on contents from "${role}";

-- All that follows is derived from the leaves.
create table segments (
  segment  bigint primary key,
  first_at timestamptz,
  last_at  timestamptz
);

create table postings (
  segment  bigint not null,
  type     text collate "C" not null,
  agent    text collate "C",
  tool     text collate "C",
  outcome  text collate "C",
  rule     text collate "C",
  operator text collate "C",
  first_at timestamptz   not null,
  last_at  timestamptz   not null,
  seqs     bigint[]      not null,
  times    timestamptz[] not null
);
create index on postings (segment);
create index on postings (agent, segment);
create index on postings (tool, segment);
create index on postings (rule, segment);
create index on postings (outcome, segment);
create index on postings (type, segment);
create index on postings (operator, segment) where operator is not null;

-- Counts by the minute, so that a chart need not read every leaf.
create table tallies (
  dimension text,
  minute    timestamptz,
  name      text,
  count     bigint not null,
  primary key (dimension, minute, name)
) with (fillfactor = 50);

create table tally_position (next_seq bigint not null);
insert into tally_position values (0);

create table stories (
  action_id    uuid primary key,
  at           timestamptz not null,
  unmatched_at timestamptz,
  story        bytea not null
);
create index on stories (at);
create index on stories (unmatched_at) where unmatched_at is not null;

create table story_position (next_seq bigint not null);
insert into story_position values (0);
