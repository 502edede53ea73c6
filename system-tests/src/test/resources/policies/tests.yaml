name: tests
agents: ["test-*", "drill-*"]
tools:
  read: auto
  slower: {tier: auto, delay: 6s}
  slow: {tier: auto, delay: 1s}
  explained: {tier: auto, require: [reason, rollback]}
  charge: {tier: approve, redact: [params.card]}
  wire: {tier: approve, approvers: {group: finance, count: 2}}
  pay:
    tier: approve
    rules:
      - {name: large, when: "params.usd >= 2000", tier: approve, approvers: {group: finance, count: 2}}
      - {name: abroad, when: "has(params.abroad)", tier: approve, approvers: {group: legal}}
      - {name: huge, when: "type(params.usd) != string && params.usd >= 100000", tier: block}
  promote: {tier: approve, exclude_owner: true}
  tip:
    tier: budgeted
    budget:
      - {sum: params.usd, limit: 0.3, per: run}
      - {sum: params.usd, limit: 0.5, per: agent, window: 1h}
  ping: {tier: budgeted, budget: {calls: 1, per: agent, window: 3s}}
  shell:
    tier: auto
    rules:
      - {name: touching, when: "params.command.startsWith('touch')", tier: approve}
      - {name: removing, when: "params.command.startsWith('rm')", tier: block}
