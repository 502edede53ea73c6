create table plans (
  id         uuid primary key,
  owner      text collate "C" not null,
  repeat_key text collate "C" not null,
  status     text  not null,
  ended_at   timestamptz,
  state      bytea not null
);
create index on plans (owner) where status = 'pending';
create index on plans (ended_at) where ended_at is not null;

-- No replica may judge a write by an older authority than this.
create table required_authority (version bigint not null);
insert into required_authority values (0);

create table sessions (
  id      uuid primary key,
  seen_at timestamptz not null,
  state   bytea       not null
);

create table hook_calls (
  key       text collate "C",
  action_id uuid,
  at        timestamptz not null,
  primary key (key, action_id)
);
create index on hook_calls (at);

create table approved_writes (
  key text collate "C" primary key,
  at  timestamptz not null
);
