global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

# The rules and the dashboard need the job's name and the label "service".
scrape_configs:
  - job_name: nodgate
    metrics_path: /q/metrics
    static_configs:
      - targets: ["gate:9000", "approval:9000", "audit:9000", "notify:9000", "dashboard:9000"]
    relabel_configs:
      - source_labels: [__address__]
        regex: "(.*):.*"
        target_label: service
