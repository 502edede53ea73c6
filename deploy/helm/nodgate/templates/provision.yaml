{{- if .Values.provision.enabled }}
{{- $kafka := .Values.kafka }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-provision
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      {{- include "nodgate.pod" . | nindent 6 }}
      containers:
        - name: provision
          command: {{ list "nodgate" "provision" (print "--replicas=" $kafka.replicas) (print "--topic-prefix=" $kafka.topicPrefix) (print "--user-prefix=" $kafka.userPrefix) | toJson }}
          {{- include "nodgate.container" . | nindent 10 }}
          resources: {requests: {cpu: 100m, memory: 384Mi}, limits: {memory: 384Mi}}
          env:
            {{- $passwords := dict }}
            {{- range $name, $service := .Values.services }}
            {{- range list (printf "POSTGRES_PASSWORD_%s" (upper $name)) (printf "POSTGRES_PASSWORD_%s_OWNER" (upper $name)) }}
            {{- $_ := set $passwords . . }}
            {{- end }}
            {{- end }}
            {{- include "nodgate.secrets" (list .Values.existingSecret $passwords) | indent 12 }}
            {{- include "nodgate.secrets" (list (default .Values.existingSecret .Values.provision.adminSecret) (dict "POSTGRES_PASSWORD" "POSTGRES_PASSWORD" "SASL_PASSWORD" "KAFKA_PASSWORD_ADMIN")) | indent 12 }}
            {{- include "nodgate.variables" (dict "POSTGRES_URL" (include "nodgate.jdbcUrl" .) "POSTGRES_USER" .Values.provision.postgresUser) | indent 12 }}
            {{- include "nodgate.kafka" (list . .Values.provision.kafkaUser) | indent 12 }}
{{- end }}
