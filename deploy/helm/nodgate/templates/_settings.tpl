{{/* Takes a list: the Secret's name, and variables with their keys in it. */}}
{{- define "nodgate.secrets" -}}
{{- $secret := required "Set existingSecret" (first .) }}
{{- range $variable, $key := last . }}
- {name: {{ $variable }}, valueFrom: {secretKeyRef: {name: {{ quote $secret }}, key: {{ $key }}}}}
{{- end }}
{{- end }}

{{- define "nodgate.variables" -}}
{{- range $variable, $value := . }}
- {name: {{ $variable }}, value: {{ ternary (toJson $value) (toString $value) (kindIs "float64" $value) | quote }}}
{{- end }}
{{- end }}

{{- define "nodgate.jdbcUrl" -}}
{{- with .Values.postgres -}}
jdbc:postgresql://{{ required "Set postgres.host" .host }}:{{ .port }}/{{ .database }}?sslmode=verify-full&
{{- if .caSecret }}sslrootcert=/etc/nodgate/postgres/ca.crt{{ else }}sslfactory=org.postgresql.ssl.DefaultJavaSSLFactory{{ end }}
{{- end }}
{{- end }}

{{/* Takes a list: the chart's context and Kafka's user. SASL_PASSWORD must be set before it. */}}
{{- define "nodgate.kafka" -}}
{{- $kafka := (first .).Values.kafka }}
{{- $module := ternary "plain.PlainLoginModule" "scram.ScramLoginModule" (eq $kafka.mechanism "PLAIN") }}
{{- include "nodgate.variables" (dict
  "KAFKA_BOOTSTRAP_SERVERS" (required "Set kafka.bootstrapServers" $kafka.bootstrapServers)
  "KAFKA_SECURITY_PROTOCOL" "SASL_SSL"
  "KAFKA_SASL_MECHANISM" $kafka.mechanism
  "KAFKA_SASL_JAAS_CONFIG" (printf "org.apache.kafka.common.security.%s required username=%q password=\"$(SASL_PASSWORD)\";" $module (last .))) }}
{{- if $kafka.caSecret }}
{{- include "nodgate.variables" (dict "KAFKA_SSL_TRUSTSTORE_TYPE" "PEM" "KAFKA_SSL_TRUSTSTORE_LOCATION" "/etc/nodgate/kafka/ca.crt") }}
{{- end }}
{{- end }}

{{/* Each service's own variables, as YAML. */}}
{{- define "nodgate.own" -}}
{{- $dashboard := printf "https://%s" (required "Set ingress.dashboardHost" .Values.ingress.dashboardHost) }}
{{- $at := printf "http://%s-%%s:8080" .Release.Name }}
gate:
  secrets: {NODGATE_GATE_TOKEN: NODGATE_TOKEN, NODGATE_GATE_HASH_KEY: HASH_KEY, NODGATE_GATE_AUTHORITY_TOKEN: AUTHORITY_TOKEN}
  plain:
    NODGATE_GATE_APPROVAL_URL: {{ printf $at "approval" }}
approval:
  secrets: {NODGATE_CALLER_KEY: CALLER_KEY_APPROVAL, NODGATE_APPROVAL_AUTHORITY_TOKEN: AUTHORITY_TOKEN}
  plain: {}
audit:
  secrets: {NODGATE_CALLER_KEY: CALLER_KEY_AUDIT, NODGATE_AUDIT_CHECKPOINT_TOKEN: CHECKPOINT_TOKEN}
  plain:
    NODGATE_AUDIT_DIRECTORY: /var/lib/nodgate/audit
notify:
  secrets: {NODGATE_CALLER_KEY: CALLER_KEY_NOTIFY, NODGATE_NOTIFY_CHECKPOINT_TOKEN: CHECKPOINT_TOKEN}
  plain:
    NODGATE_NOTIFY_DASHBOARD_URL: {{ $dashboard }}
    NODGATE_NOTIFY_AUDIT_URL: {{ printf $at "audit" }}
dashboard:
  secrets:
    NODGATE_DASHBOARD_SESSION_KEY: SESSION_KEY
    NODGATE_DASHBOARD_APPROVAL_KEY: CALLER_KEY_APPROVAL
    NODGATE_DASHBOARD_AUDIT_KEY: CALLER_KEY_AUDIT
    NODGATE_DASHBOARD_NOTIFY_KEY: CALLER_KEY_NOTIFY
  plain:
    NODGATE_DASHBOARD_URL: {{ $dashboard }}
    NODGATE_DASHBOARD_OIDC_ISSUER: {{ required "Set oidc.issuer" .Values.oidc.issuer | quote }}
    NODGATE_DASHBOARD_OIDC_CLIENT_ID: {{ required "Set oidc.clientId" .Values.oidc.clientId | quote }}
    {{- range list "gate" "approval" "audit" "notify" }}
    NODGATE_DASHBOARD_{{ upper . }}_URL: {{ printf $at . }}
    {{- end }}
{{- end }}

{{/* Takes a list: the chart's context and a service's name. */}}
{{- define "nodgate.env" -}}
{{- $chart := first . }}
{{- $name := last . }}
{{- $own := index (include "nodgate.own" $chart | fromYaml) $name }}
{{- include "nodgate.secrets" (list $chart.Values.existingSecret (merge $own.secrets (dict
  "QUARKUS_DATASOURCE_PASSWORD" (printf "POSTGRES_PASSWORD_%s" (upper $name))
  "QUARKUS_FLYWAY_PASSWORD" (printf "POSTGRES_PASSWORD_%s_OWNER" (upper $name))
  "SASL_PASSWORD" (printf "KAFKA_PASSWORD_%s" (upper $name))))) }}
{{- include "nodgate.kafka" (list $chart (print $chart.Values.kafka.userPrefix $name)) }}
{{- include "nodgate.variables" (mergeOverwrite (dict
  "JDK_JAVA_OPTIONS" "-XX:+UseSerialGC -XX:MaxRAMPercentage=60 -XX:+ExitOnOutOfMemoryError -Dfile.encoding=UTF-8"
  "QUARKUS_DATASOURCE_JDBC_URL" (include "nodgate.jdbcUrl" $chart)
  "QUARKUS_DATASOURCE_USERNAME" (printf "nodgate_%s" $name)
  "QUARKUS_FLYWAY_USERNAME" (printf "nodgate_%s_owner" $name)
  "QUARKUS_LOG_CONSOLE_JSON_ENABLED" "true"
  "QUARKUS_SHUTDOWN_DELAY" "5s"
  "NODGATE_TOPIC_PREFIX" $chart.Values.kafka.topicPrefix
  "NODGATE_RESTORE_MARK" $chart.Values.postgres.restoreMark
  "NODGATE_LOSSLESS_FAILOVER" $chart.Values.postgres.losslessFailover)
  $own.plain $chart.Values.env (default dict (index $chart.Values.services $name).env)) }}
{{- end }}
