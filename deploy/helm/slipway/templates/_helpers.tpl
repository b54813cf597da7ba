{{/* What the names of the release's objects begin with. It leaves room for the longest pool's name. */}}
{{- define "slipway.name" -}}
{{ .Release.Name | trunc 30 | trimSuffix "-" }}
{{- end }}

{{- define "slipway.labels" -}}
app.kubernetes.io/name: slipway
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* Takes root and component. */}}
{{- define "slipway.selector" -}}
{{ include "slipway.labels" .root }}
app.kubernetes.io/component: {{ .component }}
{{- end }}

{{- define "slipway.secretName" -}}
{{ .Values.secrets.existing | default (include "slipway.name" .) }}
{{- end }}

{{/* A variable with a plain value. Takes a list of its name and its value. Kubernetes would expand $(NAME) in that. */}}
{{- define "slipway.variable" -}}
{{- $value := index . 1 }}
- name: {{ index . 0 | quote }}
  value: {{ kindIs "string" $value | ternary $value (toJson $value) | replace "$" "$$" | quote }}
{{- end }}

{{/* A variable from the Secret. Takes a list of the root, the variable's name and the key. */}}
{{- define "slipway.secret" -}}
{{- $root := index . 0 }}
{{- $key := index . 2 }}
{{- $optional := eq $key "previous-secret-key" }}
{{- if not (or $optional $root.Values.secrets.existing (get $root.Values.secrets.values $key)) }}
{{- fail (printf "Set secrets.existing, or secrets.values.%s. It has no default." $key) }}
{{- end }}
- name: {{ index . 1 }}
  valueFrom:
    secretKeyRef:
      name: {{ include "slipway.secretName" $root | quote }}
      key: {{ $key }}
      optional: {{ $optional }}
{{- end }}

{{/* How a service calls the state service. Takes a list of the root and the key of its token. */}}
{{- define "slipway.stateEnv" -}}
{{- $root := index . 0 }}
{{- $scheme := $root.Values.state.tls.secret | empty | ternary "http" "https" }}
{{- $url := printf "%s://%s-state.%s.svc:8559" $scheme (include "slipway.name" $root) $root.Release.Namespace }}
{{- include "slipway.variable" (list "SLIPWAY_STATE_URL" $url) }}
{{- include "slipway.secret" (list $root "SLIPWAY_SERVICE_TOKEN" (index . 1)) }}
{{- end }}

{{- define "slipway.kafkaEnv" -}}
{{- $kafka := .Values.kafka }}
{{- include "slipway.variable" (list "KAFKA_BOOTSTRAP_SERVERS" (required "Set kafka.bootstrapServers." $kafka.bootstrapServers)) }}
{{- if $kafka.tls }}
{{- include "slipway.variable" (list "SLIPWAY_KAFKA_TLS" "true") }}
{{- end }}
{{- if $kafka.username }}
{{- include "slipway.variable" (list "SLIPWAY_KAFKA_USERNAME" $kafka.username) }}
{{- include "slipway.variable" (list "SLIPWAY_KAFKA_SASL_MECHANISM" $kafka.saslMechanism) }}
{{- include "slipway.secret" (list . "SLIPWAY_KAFKA_PASSWORD" "kafka-password") }}
{{- end }}
{{- end }}

{{/*
The certificates that a pod can be given, by the name of their volume: the Secret, and the variable for each key of it.
Only those keys are mounted, so a caller of the state service gets its authority and not its key.
*/}}
{{- define "slipway.certificates" -}}
own-gateway:
  secret: {{ .Values.gateway.tls.secret | quote }}
  keys: {tls.crt: SLIPWAY_TLS_CERT, tls.key: SLIPWAY_TLS_KEY}
clients-ca:
  secret: {{ .Values.gateway.tls.clientCaSecret | quote }}
  keys: {ca.crt: SLIPWAY_TLS_CA_CERT}
own-state:
  secret: {{ .Values.state.tls.secret | quote }}
  keys: {tls.crt: SLIPWAY_TLS_CERT, tls.key: SLIPWAY_TLS_KEY}
state-ca:
  secret: {{ .Values.state.tls.secret | quote }}
  keys: {ca.crt: SLIPWAY_STATE_CA_CERT}
database-ca:
  secret: {{ .Values.database.caSecret | quote }}
  keys: {ca.crt: SLIPWAY_DATABASE_CA_CERT}
kafka-ca:
  secret: {{ .Values.kafka.caSecret | quote }}
  keys: {ca.crt: SLIPWAY_KAFKA_CA_CERT}
kafka-client:
  secret: {{ .Values.kafka.clientSecret | quote }}
  keys: {tls.crt: SLIPWAY_KAFKA_CERT, tls.key: SLIPWAY_KAFKA_KEY}
{{- end }}
