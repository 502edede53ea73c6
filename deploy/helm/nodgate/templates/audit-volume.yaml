apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ .Release.Name }}-audit
  # The signing key must outlive an uninstall, as the log does.
  annotations: {helm.sh/resource-policy: keep}
spec:
  accessModes: [{{ .Values.auditVolume.accessMode }}]
  {{- with .Values.auditVolume.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources: {requests: {storage: {{ .Values.auditVolume.size }}}}
