name: drill
agents: ["drill-*"]
drill: true
expiry: 2s
