-- For the list of what one operator can still decide. With no groups, anyone can. The names are in lower case.
alter table approval_requests
    add column short_of text[] not null default '{}',
    add column not_for  text[] not null default '{}';

create table agent_keys (
    id      uuid primary key,
    revoked boolean not null,
    state   bytea   not null
);

create table shared_token (state bytea not null);
insert into shared_token values ('{"enabled":true}');

create table grants (
    id         uuid primary key,
    agent      text        not null,
    expires_at timestamptz not null,
    max_uses   integer,
    uses       integer     not null,
    revoked_by text,
    state      bytea       not null
);

create table freezes (
    agent     text collate "C" primary key,
    frozen_at timestamptz not null,
    lifted    boolean     not null,
    state     bytea       not null
);
