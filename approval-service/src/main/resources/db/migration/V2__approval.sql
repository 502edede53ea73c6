create table approval_requests (
    id         uuid primary key,
    agent      text        not null,
    tool       text        not null,
    status     text        not null,
    expires_at timestamptz not null,
    ended_at   timestamptz,
    state      bytea       not null,
    content    bytea       not null
);
create index on approval_requests (expires_at, id) where status = 'pending';
create index on approval_requests (agent, id);
create index on approval_requests (ended_at) where ended_at is not null;

-- Every version of every policy. A row with no source is a deletion.
create table policy_versions (
    authority_version bigint primary key,
    name              text collate "C" not null,
    version           integer     not null,
    applied_by        text        not null,
    applied_at        timestamptz not null,
    source            bytea
);
create index on policy_versions (name, authority_version desc);

create view policies as
select * from (select distinct on (name) * from policy_versions order by name, authority_version desc) latest
where source is not null;
