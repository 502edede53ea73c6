openapi: 3.1.0
info:
  title: Nodgate agent API
  version: "1"
  description: >-
    Every verdict, a refusal too, is HTTP 200. Only `"proceed": true` means run it.
    Any call may fail with 401 `unauthorized`, or with 503 and `Retry-After` when the gate cannot record.
security:
  - token: []
paths:
  /v1/actions:
    post:
      summary: Ask whether a call may run
      parameters:
        - $ref: "#/components/parameters/wait"
        - $ref: "#/components/parameters/key"
      requestBody: {$ref: "#/components/requestBodies/Call"}
      responses:
        "200": {$ref: "#/components/responses/Answer"}
        default:
          $ref: "#/components/responses/Problem"
          description: >-
            400 `invalid_json`, `invalid_request` or `too_deep`; 413 `too_large`; 422 `idempotency_key_reused`;
            429 `too_many_pending`.
  /v1/actions/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      summary: Read, or wait for, a call that went to people
      parameters:
        - $ref: "#/components/parameters/wait"
      responses:
        "200": {$ref: "#/components/responses/Answer"}
        default: {$ref: "#/components/responses/Problem", description: "404 `not_found`."}
    delete:
      summary: Withdraw a pending request
      responses:
        "200": {$ref: "#/components/responses/Answer"}
        default: {$ref: "#/components/responses/Problem", description: "404 `not_found`; 409 `not_pending`."}
  /v1/actions/{id}/claim:
    post:
      summary: Use an approval, once
      description: Repeat the call's `agent`, `tool`, `params`, and `context` if it had one.
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/key"
      requestBody: {$ref: "#/components/requestBodies/Call"}
      responses:
        "200": {$ref: "#/components/responses/Answer"}
        default:
          $ref: "#/components/responses/Problem"
          description: 409 `payload_changed`, `already_claimed`, `expired`, `frozen` or `not_approved`.
  /v1/actions/{id}/result:
    post:
      summary: Report what became of a call
      parameters:
        - $ref: "#/components/parameters/id"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [agent, outcome]
              properties:
                agent: {$ref: "#/components/schemas/Name"}
                outcome: {enum: [succeeded, failed]}
      responses:
        "200":
          description: The report is on disk.
          content:
            application/json:
              schema:
                type: object
                properties:
                  id: {type: string, format: uuid}
                  outcome: {enum: [succeeded, failed]}
                  recorded: {const: true}
        default: {$ref: "#/components/responses/Problem"}
  /v1/hooks/{host}:
    post:
      summary: Take a host's own hook JSON, and give its own answer
      description: >-
        It answers once the call is decided, within 10 minutes. Every error but 401 is a denial in the host's format,
        with status 200. The headers `Nodgate-Agent`, `Nodgate-Worktree` and `Nodgate-Branch` say what the JSON does not.
      parameters:
        - {name: host, in: path, required: true, schema: {enum: [claude-code, codex, gemini, cursor]}}
      requestBody: {required: true, content: {application/json: {schema: {type: object}}}}
      responses:
        "200": {description: "The host's answer, which may be empty."}
        default: {$ref: "#/components/responses/Problem"}
  /v1/plans:
    post:
      summary: Submit a plan; the same one again, while it waits, is the same plan
      parameters:
        - $ref: "#/components/parameters/wait"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Plan"}
      responses:
        "200": {$ref: "#/components/responses/PlanAnswer"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/plans/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      summary: Read, or wait for, a plan
      parameters:
        - $ref: "#/components/parameters/wait"
      responses:
        "200": {$ref: "#/components/responses/PlanAnswer"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/sessions:
    post:
      summary: Open a session; it needs `agent` and `kind`
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Session"}
      responses:
        "200": {$ref: "#/components/responses/Session"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/sessions/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    delete:
      summary: Close a session
      responses:
        "200": {$ref: "#/components/responses/Session"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/sessions/{id}/heartbeat:
    parameters:
      - $ref: "#/components/parameters/id"
    post:
      summary: Keep a session active, and change its worktree or scopes; 409 `session_closed`
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Session"}
      responses:
        "200": {$ref: "#/components/responses/Session"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/violations:
    post:
      summary: Report what was stopped or undone on the agent's machine
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Violation"}
      responses:
        "200": {description: "The report is on disk, under the `id` in the answer."}
        default: {$ref: "#/components/responses/Problem"}
  /v1/write-checks:
    post:
      summary: Learn which changed files are out of bounds; nothing is recorded
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Changes"}
      responses:
        "200": {description: "`out_of_bounds` lists each one's `path` and `rule`."}
        default: {$ref: "#/components/responses/Problem"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    id: {name: id, in: path, required: true, schema: {type: string, format: uuid}}
    wait:
      name: wait
      in: query
      description: Seconds to hold the answer while the action is pending. More than 60 counts as 60.
      schema: {type: integer, minimum: 0, default: 0}
    key:
      name: Idempotency-Key
      in: header
      description: Repeated with the same call within 24 hours, it gives the same action.
      schema: {$ref: "#/components/schemas/Name"}
  requestBodies:
    Call:
      required: true
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Call"}
  responses:
    Answer:
      description: Where the action stands.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Answer"}
    PlanAnswer:
      description: Where the plan stands.
      content:
        application/json:
          schema:
            type: object
            required: [id, status, expires_at, message]
            properties:
              id: {type: string, format: uuid}
              status: {enum: [pending, approved, denied, expired]}
              expires_at: {type: string, format: date-time}
              decided_by: {type: string}
              decided_at: {type: string, format: date-time}
              decision_reason: {type: string}
              manifest_id: {type: string, format: uuid}
              message: {type: string}
    Session:
      description: The session, with its `id` and whether it is `open`.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Session"}
    Problem:
      description: An error, per RFC 9457.
      content:
        application/problem+json:
          schema:
            type: object
            required: [title, status, code, detail]
            properties:
              title: {type: string}
              status: {type: integer}
              code: {type: string, description: Stable.}
              detail: {type: string}
  schemas:
    Name: {type: string, description: "At most 256 bytes, with no control characters."}
    Call:
      type: object
      required: [agent, tool, params]
      properties:
        agent: {$ref: "#/components/schemas/Name"}
        tool: {$ref: "#/components/schemas/Name"}
        params: {type: object}
        context: {type: object, description: "Facts from the agent's harness. Conditions see it and the hash covers it."}
        run: {$ref: "#/components/schemas/Name"}
        session: {$ref: "#/components/schemas/Name"}
        reason: {type: string}
        evidence: {type: string}
        target: {type: string}
        preview: {type: string}
        rollback: {type: string}
        accepts_edits: {type: boolean, description: The caller will claim and run the `params` of an approval that has them.}
    Answer:
      type: object
      required: [id, status, proceed, tier, rule, params_hash, message]
      properties:
        id: {type: string, format: uuid}
        status: {enum: [allowed, pending, approved, claimed, denied, expired, withdrawn, blocked]}
        proceed: {type: boolean}
        tier: {enum: [auto, budgeted, approve, block]}
        rule: {type: string}
        params_hash: {type: string}
        expires_at: {type: string, format: date-time, description: "The deadline for the decision, then for the claim."}
        decided_by: {type: string}
        decided_at: {type: string, format: date-time}
        decision_reason: {type: string}
        agent: {type: string}
        params: {type: object, description: "The approver's edit, which alone can be claimed."}
        suggested_params: {type: object, description: What an approver who denied it would rather see.}
        grant_id: {type: string, format: uuid, description: The standing grant that allowed it; `decided_by` issued that.}
        message: {type: string, description: A sentence for the model.}
        warnings: {type: array, items: {type: string}}
        replayed: {const: true}
    Plan:
      type: object
      required: [agent, worktree, title, paths, visible_changes, unchanged, risks, verification, size]
      properties:
        agent: {$ref: "#/components/schemas/Name"}
        worktree: {type: string, description: An absolute path.}
        title: {$ref: "#/components/schemas/Name"}
        paths: {type: array, items: {type: string}, minItems: 1, maxItems: 200}
        visible_changes: {type: string}
        unchanged: {type: string}
        risks: {type: string}
        verification: {type: string}
        size: {type: string}
        technical_detail: {type: string}
    Session:
      type: object
      properties:
        agent: {$ref: "#/components/schemas/Name"}
        kind: {$ref: "#/components/schemas/Name"}
        worktree: {type: string}
        scopes: {type: array, items: {type: string}, description: They grant nothing.}
    Violation:
      type: object
      required: [agent, tool, target, rule, outcome]
      properties:
        agent: {$ref: "#/components/schemas/Name"}
        tool: {$ref: "#/components/schemas/Name"}
        target: {type: string}
        rule: {$ref: "#/components/schemas/Name"}
        outcome: {enum: [blocked, reverted]}
        saved_as: {type: string}
    Changes:
      type: object
      required: [agent, worktree, paths]
      properties:
        agent: {$ref: "#/components/schemas/Name"}
        worktree: {type: string}
        paths: {type: array, items: {type: string}, maxItems: 1000}
