create index on leaves (agent, seq);
create index on leaves (seq)
    where type = 'action.claim_refused' or outcome = 'reverted'
       or (type = 'action.judged' and outcome in ('blocked', 'denied'));

-- Counts by the minute, derived from the leaves, so that a chart need not read them all.
create table tallies (
    dimension text,
    minute    timestamptz,
    name      text,
    count     bigint not null,
    primary key (dimension, minute, name)
) with (fillfactor = 50);

create table tally_position (next_seq bigint not null);
insert into tally_position values (0);
