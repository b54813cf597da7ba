{{- define "slipway.gatewayEnv" }}
{{- include "slipway.stateEnv" (list . "gateway-token") }}
{{- include "slipway.secret" (list . "SLIPWAY_ADMIN_TOKEN" "admin-token") }}
{{- if .Values.gateway.tls.clientCaSecret }}
{{- $_ := required "gateway.tls.clientCaSecret needs gateway.tls.secret." .Values.gateway.tls.secret }}
{{- include "slipway.variable" (list "SLIPWAY_TLS_VERIFY_INCOMING" "true") }}
{{- end }}
{{- end }}
{{- $gateway := .Values.gateway }}
{{- $name := printf "%s-gateway" (include "slipway.name" .) }}
{{- $part := dict "root" . "component" "gateway" "image" "api-gateway" "port" 8558 "own" $gateway
      "env" (include "slipway.gatewayEnv" .) "secure" $gateway.tls.secret
      "certificates" (list "own-gateway" "clients-ca" "state-ca") }}
{{ include "slipway.deployment" $part }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels:
    {{- include "slipway.selector" $part | nindent 4 }}
  annotations:
    {{- toYaml $gateway.service.annotations | nindent 4 }}
spec:
  type: {{ $gateway.service.type }}
  selector:
    {{- include "slipway.selector" $part | nindent 4 }}
  ports:
    - name: {{ $gateway.tls.secret | empty | ternary "http" "https" }}
      port: {{ int $gateway.service.port }}
      targetPort: http
{{- if $gateway.ingress.host }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ $name }}
  labels:
    {{- include "slipway.selector" $part | nindent 4 }}
  annotations:
    {{- toYaml $gateway.ingress.annotations | nindent 4 }}
spec:
  {{- with $gateway.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with $gateway.ingress.tlsSecret }}
  tls:
    - hosts: [{{ quote $gateway.ingress.host }}]
      secretName: {{ quote . }}
  {{- end }}
  rules:
    - host: {{ quote $gateway.ingress.host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ $name }}
                port: {number: {{ int $gateway.service.port }}}
{{- end }}
