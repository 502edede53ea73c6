create table slack_messages (
    action_id    uuid primary key,
    announcement bytea not null,
    message      bytea not null,
    ended_at     timestamptz
);
create index on slack_messages (ended_at) where ended_at is not null;
