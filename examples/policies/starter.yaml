# What `nodgate up` starts with. Copy it, change it, and publish it with `nodgate policy apply`.
name: starter
default: approve          # a tool that is not named here waits for a person
expiry: 10m               # and with no decision in this time, the answer is no
vars:
  small_refund: 100

tools:
  "get_*": auto
  "list_*": auto
  "search_*": auto
  drop_database: block

  add_note:
    tier: budgeted
    budget: {calls: 20, per: run}

  refund:
    tier: budgeted
    budget:
      - {sum: params.amount_usd, limit: 200, per: run}
      - {sum: params.amount_usd, limit: 1000, per: agent, window: 24h}
    rules:
      - {name: large-refund, when: "params.amount_usd >= vars.small_refund", tier: approve}

tests:
  - {tool: get_order, params: {id: 4411}, expect: auto}
  - {tool: refund, params: {amount_usd: 20}, expect: budgeted}
  - {tool: refund, params: {amount_usd: 300}, expect: approve, rule: large-refund}
  - {tool: refund, params: {amount_usd: "20"}, expect: approve}
  - {tool: drop_database, expect: block}
  - {tool: send_wire, expect: approve}
