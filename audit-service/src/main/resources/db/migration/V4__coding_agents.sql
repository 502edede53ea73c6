alter table leaves add column in_session boolean;

drop index leaves_seq_idx;
create index violations on leaves (seq)
  where type in ('action.claim_refused', 'action.violated') or (type = 'action.judged' and outcome in ('blocked', 'denied'));
