create table grant_uses (
    id         uuid primary key,
    expires_at timestamptz not null,
    uses       integer     not null
);
