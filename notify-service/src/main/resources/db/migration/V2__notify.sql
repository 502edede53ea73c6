-- The requests and plans that notifications are about. A self-test's has no state.
create table subjects (
  id       uuid primary key,
  state    bytea,
  ended_at timestamptz
);
create index on subjects (ended_at) where ended_at is not null;

create table notices (
  id         uuid primary key,
  medium     text        not null,
  address    text        not null,
  kind       text        not null,
  subject_id uuid,
  payload    bytea       not null,
  status     text        not null default 'pending',
  attempts   integer     not null default 0,
  created_at timestamptz not null default now(),
  due_at     timestamptz,
  ended_at   timestamptz,
  error      text
);
create index on notices (medium, address, due_at) where due_at is not null;
create index on notices (subject_id);
create index on notices (ended_at) where ended_at is not null;

-- One replica at a time sends to each place, and none while it must be left alone.
create table lanes (
  medium     text,
  address    text,
  busy_until timestamptz not null,
  failures   integer     not null,
  primary key (medium, address)
);

create table routes (
  id       uuid primary key,
  agent    text not null,
  tool     text not null,
  rule     text not null,
  address  text not null,
  added_by text not null
);

-- Kept so that a click counts once, and so that its refusal can be explained.
create table clicks (
  key        text collate "C" primary key,
  id         uuid        not null unique,
  channel    text        not null,
  slack_user text        not null,
  at         timestamptz not null
);

-- A webhook is not sent what happened before it was set up.
create table webhook_since (
  only_row boolean primary key default true,
  at       timestamptz not null
);
