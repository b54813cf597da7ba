{{- if .Values.secrets.values }}
{{- if .Values.secrets.existing }}
{{- fail "Set secrets.existing or secrets.values, not both." }}
{{- end }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "slipway.name" . }}
  labels:
    {{- include "slipway.labels" . | nindent 4 }}
  annotations:
    # The database outlasts the release, and cannot be read without the key.
    helm.sh/resource-policy: keep
data:
  {{- range $key, $value := .Values.secrets.values }}
  {{ quote $key }}: {{ b64enc $value | quote }}
  {{- end }}
{{- end }}
