-- Sign-in links and browser sessions. Only a digest of each secret is kept.
create table passes (
    digest     text collate "C" primary key,
    expires_at timestamptz not null
);
