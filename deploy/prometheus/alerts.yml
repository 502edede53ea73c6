# Each alert has an entry in docs/operating.md.
groups:
  - name: nodgate
    rules:
      - alert: NodgateServiceDown
        expr: >-
          max by (service) (up{job="nodgate"}) == 0
          or absent(up{job="nodgate", service="gate"})
          or absent(up{job="nodgate", service="approval"})
          or absent(up{job="nodgate", service="audit"})
          or absent(up{job="nodgate", service="notify"})
          or absent(up{job="nodgate", service="dashboard"})
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "No replica of {{ $labels.service }} answers."
          runbook: docs/operating.md#nodgateservicedown

      - alert: NodgateGateRefusing
        expr: sum(rate(nodgate_gate_refusals_total{code=~"unavailable|overloaded"}[2m])) > 0.1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "The gate is answering 503, so agents are stopped."
          runbook: docs/operating.md#nodgategaterefusing

      - alert: NodgateGateSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(nodgate_gate_verdicts_seconds_bucket{tier="auto"}[5m]))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "One automatic verdict in a hundred takes over 250 ms."
          runbook: docs/operating.md#nodgategateslow

      - alert: NodgatePoliciesStale
        expr: nodgate_gate_policy_age_seconds > 20
        labels: {severity: critical}
        annotations:
          summary: "A gate cannot confirm its policies, and stops answering at 60 s."
          runbook: docs/operating.md#nodgatepoliciesstale

      - alert: NodgateOutboxGrowing
        expr: nodgate_outbox_backlog_bytes > 50e6
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Events from {{ $labels.service }} are not reaching Kafka."
          runbook: docs/operating.md#nodgateoutboxgrowing

      - alert: NodgateLoopFailing
        expr: nodgate_loop_failing == 1
        for: 3m
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.loop }} loop of {{ $labels.service }} keeps failing."
          runbook: docs/operating.md#nodgateloopfailing

      - alert: NodgateConsumerBehind
        expr: nodgate_inbox_lag_seconds > 60
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.service }} is over a minute behind Kafka."
          runbook: docs/operating.md#nodgateconsumerbehind

      - alert: NodgateRecordsSetAside
        expr: nodgate_inbox_set_aside_records > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.service }} could not read some records."
          runbook: docs/operating.md#nodgaterecordssetaside

      - alert: NodgateRecordsMissing
        expr: increase(nodgate_inbox_holes_total[30m]) > 0 or (nodgate_inbox_holes_total > 0 unless nodgate_inbox_holes_total offset 30m)
        labels: {severity: critical}
        annotations:
          summary: "Records were deleted from a topic before {{ $labels.service }} read them."
          runbook: docs/operating.md#nodgaterecordsmissing

      - alert: NodgateSigningRefused
        expr: nodgate_audit_signing_refused == 1
        labels: {severity: critical}
        annotations:
          summary: "The audit log contradicts its last checkpoint."
          runbook: docs/operating.md#nodgatesigningrefused

      - alert: NodgateRequestsExpiring
        expr: sum(increase(nodgate_approval_decisions_seconds_count{outcome="expired"}[30m])) > 5
        labels: {severity: warning}
        annotations:
          summary: "Requests are expiring with nobody deciding."
          runbook: docs/operating.md#nodgaterequestsexpiring

      - alert: NodgateRequestWaitingLong
        expr: max(nodgate_approval_oldest_pending_seconds) > 1800
        labels: {severity: warning}
        annotations:
          summary: "A request has waited over half an hour."
          runbook: docs/operating.md#nodgaterequestwaitinglong

      - alert: NodgateDeliveriesFailing
        expr: sum by (medium) (increase(nodgate_notify_failed_deliveries_total[10m])) > 3
        labels: {severity: warning}
        annotations:
          summary: "Notifications by {{ $labels.medium }} are failing."
          runbook: docs/operating.md#nodgatedeliveriesfailing

      - alert: NodgateEmergencyCredentialUsed
        expr: increase(nodgate_dashboard_emergency_uses_total[30m]) > 0 or (nodgate_dashboard_emergency_uses_total > 0 unless nodgate_dashboard_emergency_uses_total offset 30m)
        labels: {severity: critical}
        annotations:
          summary: "Someone presented the emergency credential."
          runbook: docs/operating.md#nodgateemergencycredentialused
