-- Each operator as the dashboard last saw them. A click in Slack brings no groups of its own.
create table operators (
  name         text collate "C" primary key,
  groups       text[]      not null,
  may_decide   boolean     not null,
  signed_in_at timestamptz not null
);

create table slack_users (
  workspace  text collate "C",
  slack_user text collate "C",
  operator   text collate "C" not null references operators,
  mapped_by  text        not null,
  mapped_at  timestamptz not null,
  primary key (workspace, slack_user)
);
