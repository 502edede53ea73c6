{{- range $name, $service := .Values.services }}
{{- $selector := printf "%s\napp.kubernetes.io/component: %s" (include "nodgate.selector" $) $name }}
{{- $ownsVolume := and (eq $name "audit") (ne $.Values.auditVolume.accessMode "ReadWriteMany") }}
{{- if and $ownsVolume (gt (int $service.replicas) 1) }}
{{- fail "Audit replicas share one volume: set auditVolume.accessMode to ReadWriteMany" }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $.Release.Name }}-{{ $name }}
  labels: {{- $selector | nindent 4 }}
spec:
  replicas: {{ $service.replicas }}
  strategy: {{ ternary "{type: Recreate}" "{type: RollingUpdate, rollingUpdate: {maxUnavailable: 0, maxSurge: 1}}" $ownsVolume }}
  selector:
    matchLabels: {{- $selector | nindent 6 }}
  template:
    metadata:
      labels: {{- $selector | nindent 8 }}
    spec:
      terminationGracePeriodSeconds: 20
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- $selector | nindent 14 }}
      {{- include "nodgate.pod" $ | nindent 6 }}
        {{- if eq $name "audit" }}
        - {name: audit, persistentVolumeClaim: {claimName: {{ $.Release.Name }}-audit}}
        {{- end }}
      containers:
        - name: {{ $name }}
          command: [java, -jar, /opt/nodgate/services/{{ $name }}/quarkus-run.jar]
          {{- include "nodgate.container" $ | nindent 10 }}
            {{- if eq $name "audit" }}
            - {name: audit, mountPath: /var/lib/nodgate}
            {{- end }}
          ports:
            - {name: http, containerPort: 8080}
            - {name: metrics, containerPort: 9000}
          resources: {{ toJson $service.resources }}
          startupProbe: {httpGet: {path: /q/health/live, port: http}, periodSeconds: 2, failureThreshold: 150}
          livenessProbe: {httpGet: {path: /q/health/live, port: http}, timeoutSeconds: 5, failureThreshold: 6}
          readinessProbe: {httpGet: {path: /q/health/ready, port: http}, timeoutSeconds: 5, periodSeconds: 3}
          {{- with $service.envSecret }}
          envFrom: [{secretRef: {name: {{ quote . }}}}]
          {{- end }}
          env: {{- include "nodgate.env" (list $ $name) | indent 12 }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $.Release.Name }}-{{ $name }}
  labels: {{- $selector | nindent 4 }}
spec:
  selector: {{- $selector | nindent 4 }}
  ports: [{name: http, port: 8080, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $.Release.Name }}-{{ $name }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- $selector | nindent 6 }}
{{- end }}
