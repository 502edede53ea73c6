name: ci
agents: ["ci-*"]
expiry: 30m               # keep it below the job's own timeout
tools:
  shell: {tier: approve, require: [reason, rollback]}
tests:
  - {tool: shell, params: {command: ./deploy.sh production 1.4}, expect: block}
  - {tool: shell, params: {command: ./deploy.sh production 1.4}, reason: Tested., rollback: Redeploy., expect: approve}
