-- The leaf's bytes are the record. The other columns repeat parts of it for searching.
create table leaves (
    seq       bigint primary key,
    at        timestamptz not null,
    action_id uuid,
    type      text  not null,
    agent     text,
    tool      text,
    outcome   text,
    rule      text,
    operator  text,
    leaf      bytea not null
);
create index on leaves (action_id);

-- What agents and operators wrote. A leaf holds only its salted hash.
create table contents (
    seq     bigint primary key,
    content bytea not null
);

revoke update, delete, truncate on leaves, contents from "${role}";
