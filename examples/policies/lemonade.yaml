# Governs the dashboard's lemonade demo, and no other agent.
name: lemonade
agents: [lemonade-seller]
drill: true               # allows an expiry that is too short for real work
expiry: 10s
vars:
  threshold: 5

tools:
  purchase:
    tier: auto
    delay: 2s
    rules:
      - {name: high-risk, when: "params.cost >= vars.threshold", tier: approve}
