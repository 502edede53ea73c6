# Each alert fires on its trouble, and none fires on a healthy deployment.
rule_files: [alerts.yml]
tests:
  - name: trouble
    interval: 1m
    input_series:
      - {series: 'up{job="nodgate",service="gate"}', values: 0+0x30}
      - {series: 'nodgate_gate_refusals_total{code="unavailable"}', values: 0+60x30}
      - {series: 'nodgate_gate_verdicts_seconds_bucket{tier="auto",le="0.25"}', values: 0+10x30}
      - {series: 'nodgate_gate_verdicts_seconds_bucket{tier="auto",le="1.0"}', values: 0+100x30}
      - {series: 'nodgate_gate_verdicts_seconds_bucket{tier="auto",le="+Inf"}', values: 0+100x30}
      - {series: 'nodgate_gate_policy_age_seconds', values: 45+0x30}
      - {series: 'nodgate_outbox_backlog_bytes{service="gate"}', values: 90000000+0x30}
      - {series: 'nodgate_loop_failing{service="gate",loop="relay"}', values: 1+0x30}
      - {series: 'nodgate_inbox_lag_seconds{service="audit"}', values: 300+0x30}
      - {series: 'nodgate_inbox_set_aside_records{service="approval"}', values: 2+0x30}
      - {series: 'nodgate_inbox_holes_total{service="audit"}', values: 0+0x9 1+0x20}
      - {series: 'nodgate_audit_signing_refused', values: 1+0x30}
      - {series: 'nodgate_approval_decisions_seconds_count{outcome="expired"}', values: 0+1x30}
      - {series: 'nodgate_approval_oldest_pending_seconds', values: 4000+0x30}
      - {series: 'nodgate_notify_failed_deliveries_total{medium="slack"}', values: 0+2x30}
      - {series: 'nodgate_dashboard_emergency_uses_total', values: 0+0x9 1+0x20}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="NodgateServiceDown"}', value: 5}
          - {labels: '{alertname="NodgateGateRefusing"}', value: 1}
          - {labels: '{alertname="NodgateGateSlow"}', value: 1}
          - {labels: '{alertname="NodgatePoliciesStale"}', value: 1}
          - {labels: '{alertname="NodgateOutboxGrowing"}', value: 1}
          - {labels: '{alertname="NodgateLoopFailing"}', value: 1}
          - {labels: '{alertname="NodgateConsumerBehind"}', value: 1}
          - {labels: '{alertname="NodgateRecordsSetAside"}', value: 1}
          - {labels: '{alertname="NodgateRecordsMissing"}', value: 1}
          - {labels: '{alertname="NodgateSigningRefused"}', value: 1}
          - {labels: '{alertname="NodgateRequestsExpiring"}', value: 1}
          - {labels: '{alertname="NodgateRequestWaitingLong"}', value: 1}
          - {labels: '{alertname="NodgateDeliveriesFailing"}', value: 1}
          - {labels: '{alertname="NodgateEmergencyCredentialUsed"}', value: 1}
  - name: health
    interval: 1m
    input_series:
      - {series: 'up{job="nodgate",service="gate"}', values: 1+0x30}
      - {series: 'up{job="nodgate",service="approval"}', values: 1+0x30}
      - {series: 'up{job="nodgate",service="audit"}', values: 1+0x30}
      - {series: 'up{job="nodgate",service="notify"}', values: 1+0x30}
      - {series: 'up{job="nodgate",service="dashboard"}', values: 1+0x30}
      - {series: 'nodgate_gate_refusals_total{code="unavailable"}', values: 5+0x30}
      - {series: 'nodgate_gate_verdicts_seconds_bucket{tier="auto",le="0.25"}', values: 0+100x30}
      - {series: 'nodgate_gate_verdicts_seconds_bucket{tier="auto",le="1.0"}', values: 0+100x30}
      - {series: 'nodgate_gate_verdicts_seconds_bucket{tier="auto",le="+Inf"}', values: 0+100x30}
      - {series: 'nodgate_gate_policy_age_seconds', values: 1+0x30}
      - {series: 'nodgate_outbox_backlog_bytes{service="gate"}', values: 4000+0x30}
      - {series: 'nodgate_loop_failing{service="gate",loop="relay"}', values: 0+0x30}
      - {series: 'nodgate_inbox_lag_seconds{service="audit"}', values: 0+0x30}
      - {series: 'nodgate_inbox_set_aside_records{service="approval"}', values: 0+0x30}
      - {series: 'nodgate_inbox_holes_total{service="audit"}', values: 0+0x30}
      - {series: 'nodgate_audit_signing_refused', values: 0+0x30}
      - {series: 'nodgate_approval_decisions_seconds_count{outcome="expired"}', values: 9+0x30}
      - {series: 'nodgate_approval_oldest_pending_seconds', values: 40+0x30}
      - {series: 'nodgate_notify_failed_deliveries_total{medium="slack"}', values: 3+0x30}
      - {series: 'nodgate_dashboard_emergency_uses_total', values: 0+0x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: []
