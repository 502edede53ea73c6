# No writes until a person has approved a plan. Use it beside the coding policy: nodgate policy apply FILE
name: plan-first
agents: ["*"]

tools:
  shell: &planned
    tier: auto
    rules:
      - name: plan-first
        # The brief itself may be drafted outside the worktree.
        when: "writes.exists(p, !p.matches('^(/tmp/|~/[.]claude/plans/).*[.]md$')) && !('task-approved' in scopes)"
        tier: block
        message: >-
          You need an approved plan before you change files. Run `nodgate plan template` to see the brief, then submit
          yours with `nodgate plan submit - <<'EOF'` (the brief, then EOF), which waits for a person's decision.
  file.write: *planned

tests:
  - {tool: file.write, params: {path: src/app.py}, expect: block, rule: plan-first}
  - {tool: file.write, params: {path: src/app.py}, scopes: [task-approved], expect: auto}
  - {tool: shell, params: {command: "sed -i s/a/b/ src/app.py"}, expect: block, rule: plan-first}
  - {tool: shell, params: {command: "grep -rn TODO src 2>/dev/null"}, expect: auto}
  - {tool: shell, params: {command: "nodgate plan submit - <<'EOF'\n# Add retries\nEOF"}, expect: auto}
