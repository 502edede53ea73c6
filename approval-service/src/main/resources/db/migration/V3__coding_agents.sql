-- Counts every change to what governs agents.
create table authority (version bigint not null);
insert into authority select coalesce(max(authority_version), 0) from policy_versions;

-- A switch with no row has never been changed.
create table switches (
  key   text primary key,
  state bytea not null
);

-- The place is a digest of the agent and the worktree. Its latest manifest stays, even once it has ended.
create table manifests (
  id          uuid primary key,
  agent       text        not null,
  place       text collate "C" not null,
  expires_at  timestamptz not null,
  revoked     boolean     not null,
  replaced_at timestamptz,
  state       bytea       not null
);
create unique index on manifests (place) where replaced_at is null;

create table plans (
  id         uuid primary key,
  agent      text        not null,
  status     text        not null,
  expires_at timestamptz not null,
  ended_at   timestamptz,
  state      bytea       not null
);
create index on plans (expires_at) where status = 'pending';

create table sessions (
  id        uuid primary key,
  agent     text        not null,
  closed    boolean     not null,
  opened_at timestamptz not null,
  seen_at   timestamptz not null,
  kind      text        not null,
  claims    bytea       not null
);
