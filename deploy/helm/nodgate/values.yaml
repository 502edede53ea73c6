image:
  # Required: where you pushed the image that the Dockerfile builds.
  repository: ""
  # The chart's appVersion unless set.
  tag: ""
  pullSecrets: []

# Required: a Secret with the keys that deploy/make-env writes. Each service is given only its own.
existingSecret: ""

postgres:
  # Required.
  host: ""
  port: 5432
  database: nodgate
  # A Secret whose ca.crt signed the server's certificate. Unless set, the JDK's authorities are trusted.
  caSecret: ""
  # Set it only if replicas are synchronous. Otherwise a failover freezes all agents, as a restore does.
  losslessFailover: false
  # Change it when you restore from files or a snapshot.
  restoreMark: ""

kafka:
  # Required.
  bootstrapServers: ""
  # SCRAM-SHA-512, SCRAM-SHA-256 or PLAIN, always over TLS.
  mechanism: SCRAM-SHA-512
  # The users are this and gate, approval, audit, notify or dashboard. They must exist.
  userPrefix: nodgate-
  topicPrefix: nodgate.
  replicas: 3
  caSecret: ""

# A job that runs "nodgate provision" before each install and upgrade.
provision:
  enabled: true
  postgresUser: postgres
  kafkaUser: admin
  # Holds POSTGRES_PASSWORD and KAFKA_PASSWORD_ADMIN. existingSecret unless set.
  adminSecret: ""

# Required: issuer and clientId. A client secret goes in the dashboard's envSecret.
oidc:
  issuer: ""
  clientId: ""

ingress:
  enabled: true
  className: ""
  # Agents wait up to 60 s in one request, and send bodies of up to 16 MiB through hooks.
  annotations: {}
  # Required.
  dashboardHost: ""
  # Unless set, agents reach the gate only from inside the cluster.
  gateHost: ""
  # Unless set, Slack's clicks need Socket Mode.
  slackHost: ""
  # Required with an ingress: the certificate for these hosts.
  tlsSecret: ""

networkPolicy:
  enabled: true
  # Lists of NetworkPolicy peers. An empty one admits nobody.
  agents: [{namespaceSelector: {}}]
  ingressController: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ingress-nginx}}}]
  prometheus: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}}]
  # If any egress rules are given, pods reach only those, each other and DNS.
  egress: []

# Needs the Prometheus operator.
podMonitor:
  enabled: false

# Holds the signing key and the last checkpoint. More than one audit replica needs ReadWriteMany.
auditVolume:
  size: 1Gi
  storageClass: ""
  accessMode: ReadWriteOnce

# More variables for every service, such as OTEL_EXPORTER_OTLP_ENDPOINT.
env: {}

# Each may also have env (more variables) and envSecret (a Secret whose keys become variables).
services:
  gate:
    replicas: 3
    resources: {requests: {cpu: 500m, memory: 1280Mi}, limits: {memory: 1280Mi}}
  approval:
    replicas: 2
    resources: {requests: {cpu: 100m, memory: 640Mi}, limits: {memory: 640Mi}}
  audit:
    replicas: 1
    resources: {requests: {cpu: 500m, memory: 1Gi}, limits: {memory: 1Gi}}
  notify:
    replicas: 2
    resources: {requests: {cpu: 50m, memory: 640Mi}, limits: {memory: 640Mi}}
  dashboard:
    replicas: 2
    resources: {requests: {cpu: 100m, memory: 640Mi}, limits: {memory: 640Mi}}
