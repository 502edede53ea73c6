apiVersion: 1
providers:
  - name: Nodgate
    options: {path: /etc/grafana/provisioning/dashboards}
