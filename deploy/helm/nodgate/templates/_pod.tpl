{{- define "nodgate.selector" -}}
app.kubernetes.io/name: nodgate
app.kubernetes.io/instance: {{ .Release.Name }}
{{- end }}

{{/* What the services' pods and the job's have in common. */}}
{{- define "nodgate.pod" -}}
automountServiceAccountToken: false
enableServiceLinks: false
imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
volumes:
  - {name: tmp, emptyDir: {}}
  {{- range $part := list "postgres" "kafka" }}
  {{- with (index $.Values $part).caSecret }}
  - {name: {{ $part }}-ca, secret: {secretName: {{ quote . }}, items: [{key: ca.crt, path: ca.crt}]}}
  {{- end }}
  {{- end }}
{{- end }}

{{- define "nodgate.container" -}}
image: {{ printf "%s:%s" (required "Set image.repository" .Values.image.repository) (toString (default .Chart.AppVersion .Values.image.tag)) | quote }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
volumeMounts:
  - {name: tmp, mountPath: /tmp}
  {{- range $part := list "postgres" "kafka" }}
  {{- if (index $.Values $part).caSecret }}
  - {name: {{ $part }}-ca, mountPath: /etc/nodgate/{{ $part }}, readOnly: true}
  {{- end }}
  {{- end }}
{{- end }}
