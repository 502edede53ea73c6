name: tests
agents: ["test-*", "drill-*"]
tools:
  read: auto
  slower: {tier: auto, delay: 6s}
  slow: {tier: auto, delay: 1s}
  explained: {tier: auto, require: [reason, rollback]}
  charge: {tier: approve, redact: [params.card]}
  wire: {tier: approve, approvers: {group: finance, count: 2}}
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
