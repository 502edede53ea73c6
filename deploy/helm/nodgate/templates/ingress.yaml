{{- with .Values.ingress }}
{{- if .enabled }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ $.Release.Name }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  tls:
    - secretName: {{ required "Set ingress.tlsSecret" .tlsSecret | quote }}
      hosts: {{ list .dashboardHost .gateHost .slackHost | compact | uniq | toJson }}
  rules:
    {{- range list (list .dashboardHost "/" "dashboard") (list .gateHost "/v1" "gate") (list .slackHost "/slack/interactions" "notify") }}
    {{- if first . }}
    - host: {{ first . | quote }}
      http:
        paths:
          - path: {{ index . 1 }}
            pathType: Prefix
            backend: {service: {name: {{ $.Release.Name }}-{{ last . }}, port: {name: http}}}
    {{- end }}
    {{- end }}
{{- end }}
{{- end }}
