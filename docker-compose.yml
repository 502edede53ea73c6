# Nodgate on one host. Run deploy/make-env first; see docs/deploying.md.
name: nodgate

x-contained: &contained
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-nodgate: &nodgate
  <<: *contained
  image: nodgate:0.1.0
  pull_policy: never
  read_only: true
  # Libraries unpack their native code there.
  tmpfs: ["/tmp:exec"]

x-service: &service
  <<: *nodgate
  networks: [default, storage]
  mem_limit: 1g
  stop_grace_period: 15s
  depends_on:
    provision: {condition: service_completed_successfully}
  healthcheck:
    test: [CMD, /opt/nodgate/deploy/healthcheck]
    interval: 10s
    timeout: 3s
    start_period: 2m

x-kafka-client: &kafka-client
  KAFKA_BOOTSTRAP_SERVERS: kafka:9092
  KAFKA_SECURITY_PROTOCOL: SASL_PLAINTEXT
  KAFKA_SASL_MECHANISM: PLAIN

x-settings: &settings
  <<: *kafka-client
  JDK_JAVA_OPTIONS: -XX:+UseSerialGC -XX:MaxRAMPercentage=65 -XX:+ExitOnOutOfMemoryError -Dfile.encoding=UTF-8
  QUARKUS_DATASOURCE_JDBC_URL: jdbc:postgresql://postgres/nodgate
  QUARKUS_LOG_CONSOLE_JSON_ENABLED: "true"
  NODGATE_RESTORE_MARK: ${NODGATE_RESTORE_MARK:-}
  OTEL_EXPORTER_OTLP_ENDPOINT: ${OTEL_EXPORTER_OTLP_ENDPOINT:-}

x-command: &command
  <<: *nodgate
  restart: "no"
  environment:
    NODGATE_URL: http://gate:8080
    NODGATE_TOKEN: ${NODGATE_TOKEN:?run deploy/make-env}
    NODGATE_DASHBOARD_URL: http://dashboard:8080
    NODGATE_OPERATOR_TOKEN: ${NODGATE_OPERATOR_TOKEN:?run deploy/make-env}
  depends_on:
    approval: {condition: service_healthy}
    dashboard: {condition: service_healthy}

x-postgres: &postgres
  <<: *contained
  image: postgres:18.4-trixie
  user: postgres
  shm_size: 256m
  healthcheck:
    # Over TCP, since the server that sets the database up listens only on a socket.
    test: [CMD, pg_isready, --host, 127.0.0.1]
    interval: 5s
    start_period: 1m

x-authentik: &authentik
  <<: *contained
  profiles: [authentik]
  image: ghcr.io/goauthentik/server:2026.8.5
  shm_size: 512m
  depends_on:
    authentik-postgres: {condition: service_healthy}
  environment:
    AUTHENTIK_SECRET_KEY: ${AUTHENTIK_SECRET_KEY:?run deploy/make-env}
    AUTHENTIK_BOOTSTRAP_PASSWORD: ${AUTHENTIK_ADMIN_PASSWORD:?run deploy/make-env}
    AUTHENTIK_POSTGRESQL__HOST: authentik-postgres
    AUTHENTIK_POSTGRESQL__NAME: authentik
    AUTHENTIK_POSTGRESQL__USER: authentik
    AUTHENTIK_POSTGRESQL__PASSWORD: ${AUTHENTIK_POSTGRES_PASSWORD:?run deploy/make-env}
    NODGATE_DASHBOARD_URL: &dashboard-url ${NODGATE_DASHBOARD_URL:-http://127.0.0.1:8080}
  volumes:
    - authentik:/data
    - ./deploy/authentik:/blueprints/nodgate:ro

services:
  postgres:
    <<: *postgres
    networks: [storage]
    command: [postgres, --max_connections=200, --max_wal_size=2GB, --autovacuum_naptime=10s, --jit=off]
    environment:
      POSTGRES_DB: nodgate
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/make-env}
    volumes: ["postgres:/var/lib/postgresql"]

  kafka:
    <<: *contained
    image: apache/kafka:4.1.2
    networks: [storage]
    environment:
      CLUSTER_ID: bm9kZ2F0ZS1jb21wb3NlAA
      KAFKA_HEAP_OPTS: -Xmx512m
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_LISTENERS: CLIENTS://kafka:9092,CONTROLLER://kafka:9093
      KAFKA_ADVERTISED_LISTENERS: CLIENTS://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: CLIENTS
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: CLIENTS:SASL_PLAINTEXT,CONTROLLER:SASL_PLAINTEXT
      KAFKA_SASL_ENABLED_MECHANISMS: PLAIN
      KAFKA_SASL_MECHANISM_INTER_BROKER_PROTOCOL: PLAIN
      KAFKA_SASL_MECHANISM_CONTROLLER_PROTOCOL: PLAIN
      KAFKA_LISTENER_NAME_CLIENTS_PLAIN_SASL_JAAS_CONFIG: &users >-
        org.apache.kafka.common.security.plain.PlainLoginModule required
        username="admin" password="${KAFKA_PASSWORD_ADMIN:?run deploy/make-env}"
        user_admin="${KAFKA_PASSWORD_ADMIN}"
        user_reader="${KAFKA_PASSWORD_READER:?run deploy/make-env}"
        user_gate="${KAFKA_PASSWORD_GATE:?run deploy/make-env}"
        user_approval="${KAFKA_PASSWORD_APPROVAL:?run deploy/make-env}"
        user_audit="${KAFKA_PASSWORD_AUDIT:?run deploy/make-env}"
        user_notify="${KAFKA_PASSWORD_NOTIFY:?run deploy/make-env}"
        user_dashboard="${KAFKA_PASSWORD_DASHBOARD:?run deploy/make-env}";
      KAFKA_LISTENER_NAME_CONTROLLER_PLAIN_SASL_JAAS_CONFIG: *users
      KAFKA_AUTHORIZER_CLASS_NAME: org.apache.kafka.metadata.authorizer.StandardAuthorizer
      KAFKA_SUPER_USERS: User:admin
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_LOG_SEGMENT_BYTES: "134217728"
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/kafka/9092"]
      interval: 5s
      start_period: 1m
    volumes: ["kafka:/var/lib/kafka/data"]

  provision:
    <<: *nodgate
    restart: "no"
    networks: [storage]
    # The others use the image that this one builds.
    build: .
    pull_policy: build
    command: [nodgate, provision, --replicas, "1"]
    depends_on:
      postgres: {condition: service_healthy}
      kafka: {condition: service_healthy}
    environment:
      <<: *kafka-client
      KAFKA_SASL_JAAS_CONFIG: org.apache.kafka.common.security.plain.PlainLoginModule required username="admin" password="${KAFKA_PASSWORD_ADMIN}";
      POSTGRES_URL: jdbc:postgresql://postgres/nodgate
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
      POSTGRES_PASSWORD_GATE: ${POSTGRES_PASSWORD_GATE:?run deploy/make-env}
      POSTGRES_PASSWORD_GATE_OWNER: ${POSTGRES_PASSWORD_GATE_OWNER:?run deploy/make-env}
      POSTGRES_PASSWORD_APPROVAL: ${POSTGRES_PASSWORD_APPROVAL:?run deploy/make-env}
      POSTGRES_PASSWORD_APPROVAL_OWNER: ${POSTGRES_PASSWORD_APPROVAL_OWNER:?run deploy/make-env}
      POSTGRES_PASSWORD_AUDIT: ${POSTGRES_PASSWORD_AUDIT:?run deploy/make-env}
      POSTGRES_PASSWORD_AUDIT_OWNER: ${POSTGRES_PASSWORD_AUDIT_OWNER:?run deploy/make-env}
      POSTGRES_PASSWORD_NOTIFY: ${POSTGRES_PASSWORD_NOTIFY:?run deploy/make-env}
      POSTGRES_PASSWORD_NOTIFY_OWNER: ${POSTGRES_PASSWORD_NOTIFY_OWNER:?run deploy/make-env}
      POSTGRES_PASSWORD_DASHBOARD: ${POSTGRES_PASSWORD_DASHBOARD:?run deploy/make-env}
      POSTGRES_PASSWORD_DASHBOARD_OWNER: ${POSTGRES_PASSWORD_DASHBOARD_OWNER:?run deploy/make-env}

  gate:
    <<: *service
    command: [java, -jar, /opt/nodgate/services/gate/quarkus-run.jar]
    ports: ["127.0.0.1:8081:8080"]
    environment:
      <<: *settings
      QUARKUS_DATASOURCE_USERNAME: nodgate_gate
      QUARKUS_DATASOURCE_PASSWORD: ${POSTGRES_PASSWORD_GATE}
      QUARKUS_FLYWAY_USERNAME: nodgate_gate_owner
      QUARKUS_FLYWAY_PASSWORD: ${POSTGRES_PASSWORD_GATE_OWNER}
      KAFKA_SASL_JAAS_CONFIG: org.apache.kafka.common.security.plain.PlainLoginModule required username="gate" password="${KAFKA_PASSWORD_GATE}";
      NODGATE_GATE_TOKEN: ${NODGATE_TOKEN}
      NODGATE_GATE_HASH_KEY: ${HASH_KEY:?run deploy/make-env}
      NODGATE_GATE_APPROVAL_URL: http://approval:8080
      NODGATE_GATE_AUTHORITY_TOKEN: ${AUTHORITY_TOKEN:?run deploy/make-env}

  approval:
    <<: *service
    command: [java, -jar, /opt/nodgate/services/approval/quarkus-run.jar]
    environment:
      <<: *settings
      QUARKUS_DATASOURCE_USERNAME: nodgate_approval
      QUARKUS_DATASOURCE_PASSWORD: ${POSTGRES_PASSWORD_APPROVAL}
      QUARKUS_FLYWAY_USERNAME: nodgate_approval_owner
      QUARKUS_FLYWAY_PASSWORD: ${POSTGRES_PASSWORD_APPROVAL_OWNER}
      KAFKA_SASL_JAAS_CONFIG: org.apache.kafka.common.security.plain.PlainLoginModule required username="approval" password="${KAFKA_PASSWORD_APPROVAL}";
      NODGATE_CALLER_KEY: ${CALLER_KEY_APPROVAL:?run deploy/make-env}
      NODGATE_APPROVAL_AUTHORITY_TOKEN: ${AUTHORITY_TOKEN}

  audit:
    <<: *service
    command: [java, -jar, /opt/nodgate/services/audit/quarkus-run.jar]
    volumes: ["audit:/var/lib/nodgate"]
    environment:
      <<: *settings
      QUARKUS_DATASOURCE_USERNAME: nodgate_audit
      QUARKUS_DATASOURCE_PASSWORD: ${POSTGRES_PASSWORD_AUDIT}
      QUARKUS_FLYWAY_USERNAME: nodgate_audit_owner
      QUARKUS_FLYWAY_PASSWORD: ${POSTGRES_PASSWORD_AUDIT_OWNER}
      KAFKA_SASL_JAAS_CONFIG: org.apache.kafka.common.security.plain.PlainLoginModule required username="audit" password="${KAFKA_PASSWORD_AUDIT}";
      NODGATE_CALLER_KEY: ${CALLER_KEY_AUDIT:?run deploy/make-env}
      NODGATE_AUDIT_CHECKPOINT_TOKEN: ${CHECKPOINT_TOKEN:?run deploy/make-env}
      NODGATE_AUDIT_DIRECTORY: /var/lib/nodgate/audit

  notify:
    <<: *service
    command: [java, -jar, /opt/nodgate/services/notify/quarkus-run.jar]
    env_file: [{path: notify.env, required: false}]
    environment:
      <<: *settings
      QUARKUS_DATASOURCE_USERNAME: nodgate_notify
      QUARKUS_DATASOURCE_PASSWORD: ${POSTGRES_PASSWORD_NOTIFY}
      QUARKUS_FLYWAY_USERNAME: nodgate_notify_owner
      QUARKUS_FLYWAY_PASSWORD: ${POSTGRES_PASSWORD_NOTIFY_OWNER}
      KAFKA_SASL_JAAS_CONFIG: org.apache.kafka.common.security.plain.PlainLoginModule required username="notify" password="${KAFKA_PASSWORD_NOTIFY}";
      NODGATE_CALLER_KEY: ${CALLER_KEY_NOTIFY:?run deploy/make-env}
      NODGATE_NOTIFY_DASHBOARD_URL: *dashboard-url
      NODGATE_NOTIFY_AUDIT_URL: http://audit:8080
      NODGATE_NOTIFY_CHECKPOINT_TOKEN: ${CHECKPOINT_TOKEN}

  dashboard:
    <<: *service
    command: [java, -jar, /opt/nodgate/services/dashboard/quarkus-run.jar]
    ports: ["127.0.0.1:8080:8080"]
    environment:
      <<: *settings
      QUARKUS_DATASOURCE_USERNAME: nodgate_dashboard
      QUARKUS_DATASOURCE_PASSWORD: ${POSTGRES_PASSWORD_DASHBOARD}
      QUARKUS_FLYWAY_USERNAME: nodgate_dashboard_owner
      QUARKUS_FLYWAY_PASSWORD: ${POSTGRES_PASSWORD_DASHBOARD_OWNER}
      KAFKA_SASL_JAAS_CONFIG: org.apache.kafka.common.security.plain.PlainLoginModule required username="dashboard" password="${KAFKA_PASSWORD_DASHBOARD}";
      NODGATE_DASHBOARD_URL: *dashboard-url
      NODGATE_DASHBOARD_PUBLISHED_ON_LOOPBACK: "true"
      NODGATE_DASHBOARD_SESSION_KEY: ${SESSION_KEY:?run deploy/make-env}
      NODGATE_DASHBOARD_OPERATOR_TOKEN: ${NODGATE_OPERATOR_TOKEN}
      NODGATE_DASHBOARD_GATE_URL: http://gate:8080
      NODGATE_DASHBOARD_APPROVAL_URL: http://approval:8080
      NODGATE_DASHBOARD_APPROVAL_KEY: ${CALLER_KEY_APPROVAL}
      NODGATE_DASHBOARD_AUDIT_URL: http://audit:8080
      NODGATE_DASHBOARD_AUDIT_KEY: ${CALLER_KEY_AUDIT}
      NODGATE_DASHBOARD_NOTIFY_URL: http://notify:8080
      NODGATE_DASHBOARD_NOTIFY_KEY: ${CALLER_KEY_NOTIFY}
      NODGATE_DASHBOARD_DEMO_TOKEN: ${WITH_DEMO:+${NODGATE_TOKEN}}
      # With no value here, each is passed on only if .env has it.
      NODGATE_DASHBOARD_OPERATOR_NAME:
      NODGATE_DASHBOARD_APPROVER_GROUPS:
      NODGATE_DASHBOARD_READER_GROUPS:
      NODGATE_DASHBOARD_OIDC_ISSUER:
      NODGATE_DASHBOARD_OIDC_CLIENT_ID:
      NODGATE_DASHBOARD_OIDC_CLIENT_SECRET:
      NODGATE_DASHBOARD_OIDC_SCOPES:
      NODGATE_DASHBOARD_EMERGENCY_TOKEN:
      NODGATE_DASHBOARD_EMERGENCY_UNTIL:

  # For "docker compose run --rm cli COMMAND".
  cli:
    <<: *command
    profiles: [cli]
    entrypoint: [nodgate]

  demo:
    <<: *command
    profiles: [demo]
    command: [sh, -ec, "for name in starter coding lemonade; do nodgate policy apply --if-absent /opt/nodgate/examples/policies/$$name.yaml; done"]

  authentik:
    <<: *authentik
    command: [server]
    ports: ["127.0.0.1:9000:9000"]
    networks:
      identity:
      # The issuer follows the name in the request, so browsers and the dashboard must use the same one.
      default: {aliases: [authentik.localhost]}

  authentik-worker:
    <<: *authentik
    command: [worker]
    networks: [identity]

  authentik-postgres:
    <<: *postgres
    profiles: [authentik]
    networks: [identity]
    environment:
      POSTGRES_USER: authentik
      POSTGRES_PASSWORD: ${AUTHENTIK_POSTGRES_PASSWORD}
    volumes: ["authentik-postgres:/var/lib/postgresql"]

  prometheus:
    <<: *contained
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    healthcheck: {test: [CMD, wget, -qO-, "http://127.0.0.1:9090/-/ready"]}
    volumes:
      - prometheus:/prometheus
      - ./deploy/prometheus:/etc/prometheus:ro

  grafana:
    <<: *contained
    profiles: [monitoring]
    image: grafana/grafana:12.1.0
    ports: ["127.0.0.1:3000:3000"]
    healthcheck: {test: [CMD, wget, -qO-, "http://127.0.0.1:3000/api/health"]}
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run deploy/make-env}
    volumes:
      - grafana:/var/lib/grafana
      - ./deploy/grafana:/etc/grafana/provisioning:ro

networks:
  storage: {internal: true}
  identity: {internal: true}

volumes:
  postgres:
  kafka:
  audit:
  authentik:
  authentik-postgres:
  prometheus:
  grafana:
