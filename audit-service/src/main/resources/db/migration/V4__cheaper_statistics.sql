-- These tables only grow, and look the same as they do. By default they are sampled again after each tenth.
alter table leaves set (autovacuum_analyze_scale_factor = 1);
alter table contents set (autovacuum_analyze_scale_factor = 1);
alter table postings set (autovacuum_analyze_scale_factor = 0.5);

-- No query filters by these, and sampling them is most of the work.
alter table leaves alter column leaf set statistics 0;
alter table contents alter column content set statistics 0, alter column seq set statistics 1;
alter table postings alter column seqs set statistics 0, alter column times set statistics 0;
