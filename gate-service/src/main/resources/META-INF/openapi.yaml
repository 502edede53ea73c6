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
          description: 409 `payload_changed`, `already_claimed`, `expired` or `not_approved`.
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
        accepts_edits: {type: boolean}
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
        message: {type: string, description: A sentence for the model.}
        warnings: {type: array, items: {type: string}}
        replayed: {const: true}
