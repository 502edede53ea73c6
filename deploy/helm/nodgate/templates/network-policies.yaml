{{- $policy := .Values.networkPolicy }}
{{- if $policy.enabled }}
{{- $own := include "nodgate.selector" . | fromYaml }}
{{- $callers := dict "gate" (list "dashboard") "approval" (list "gate" "dashboard") "audit" (list "notify" "dashboard") "notify" (list "dashboard") "dashboard" list }}
{{- $outside := dict
  "gate" (concat $policy.agents (ternary $policy.ingressController list (not (empty .Values.ingress.gateHost))))
  "notify" (ternary $policy.ingressController list (not (empty .Values.ingress.slackHost)))
  "dashboard" $policy.ingressController }}
{{- range $name, $service := .Values.services }}
{{- $peers := default list (index $outside $name) }}
{{- range index $callers $name }}
{{- $peers = append $peers (dict "podSelector" (dict "matchLabels" (merge (dict "app.kubernetes.io/component" .) $own))) }}
{{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ $.Release.Name }}-{{ $name }}
spec:
  podSelector:
    matchLabels: {{ merge (dict "app.kubernetes.io/component" $name) $own | toJson }}
  policyTypes: [Ingress{{ if $policy.egress }}, Egress{{ end }}]
  # A rule with no peers would admit everyone.
  ingress:
    {{- with $peers }}
    - {ports: [{port: http}], from: {{ toJson . }}}
    {{- end }}
    {{- with $policy.prometheus }}
    - {ports: [{port: metrics}], from: {{ toJson . }}}
    {{- end }}
  {{- with $policy.egress }}
  egress:
    - to: [{podSelector: {matchLabels: {{ toJson $own }}}}]
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}
{{- end }}
