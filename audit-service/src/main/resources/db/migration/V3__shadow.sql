create table shadow_tallies (
    hour     timestamptz,
    policy   text collate "C",
    tool     text collate "C",
    rule     text collate "C",
    was      text,
    would_be text,
    count    bigint not null,
    primary key (hour, policy, tool, rule, was, would_be)
) with (fillfactor = 50);
