apiVersion: v2
name: nodgate
description: The approval gate for AI agents, on your own Kafka and PostgreSQL.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
