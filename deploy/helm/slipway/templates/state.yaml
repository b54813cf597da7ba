{{/* One of the settings that list tokens. Takes a list of the root, its name, and each token's prefix by its key. */}}
{{- define "slipway.credentials" }}
{{- $root := index . 0 }}
{{- $entries := list }}
{{- range $key, $prefix := index . 2 }}
{{- range $source := has $key $root.Values.secrets.alternates | ternary (list $key (print "alternate-" $key)) (list $key) }}
{{- $variable := $source | upper | replace "-" "_" }}
{{- include "slipway.secret" (list $root $variable $source) }}
{{- $entries = append $entries (printf "%s$(%s)" $prefix $variable) }}
{{- end }}
{{- end }}
- name: {{ index . 1 }}
  value: {{ join "," $entries | quote }}
{{- end }}

{{- define "slipway.ownStateEnv" }}
{{- $database := .Values.database }}
{{- include "slipway.secret" (list . "SLIPWAY_SECRET_KEY" "secret-key") }}
{{- include "slipway.secret" (list . "SLIPWAY_PREVIOUS_SECRET_KEY" "previous-secret-key") }}
{{- include "slipway.variable" (list "SLIPWAY_DATABASE_URL" (required "Set database.url." $database.url)) }}
{{- include "slipway.variable" (list "SLIPWAY_DATABASE_USER" $database.user) }}
{{- include "slipway.secret" (list . "SLIPWAY_DATABASE_PASSWORD" "database-password") }}
{{- with $database.sslMode }}
{{- include "slipway.variable" (list "SLIPWAY_DATABASE_SSL_MODE" .) }}
{{- end }}
{{- include "slipway.kafkaEnv" . }}
{{- include "slipway.variable" (list "SLIPWAY_STATE_PARTITIONS" .Values.kafka.partitions) }}
{{- include "slipway.credentials" (list . "SLIPWAY_CREDENTIALS_GATEWAY" (dict "gateway-token" "")) }}
{{- include "slipway.credentials" (list . "SLIPWAY_CREDENTIALS_PLANNER" (dict "planner-token" "")) }}
{{- $pools := dict }}
{{- range $pool, $own := .Values.pools }}
{{- if kindIs "map" $own }}
{{- $_ := set $pools (printf "pool-%s-token" $pool) (print $pool "=") }}
{{- end }}
{{- end }}
{{- include "slipway.credentials" (list . "SLIPWAY_CREDENTIALS_POOLS" $pools) }}
{{- end }}
{{- $part := dict "root" . "component" "state" "image" "state-service" "port" 8559 "own" .Values.state
      "env" (include "slipway.ownStateEnv" .) "secure" .Values.state.tls.secret "scraped" true
      "certificates" (list "own-state" "database-ca" "kafka-ca" "kafka-client") }}
{{ include "slipway.deployment" $part }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ include "slipway.name" . }}-state
  labels:
    {{- include "slipway.selector" $part | nindent 4 }}
spec:
  selector:
    {{- include "slipway.selector" $part | nindent 4 }}
  ports:
    - name: {{ .Values.state.tls.secret | empty | ternary "http" "https" }}
      port: 8559
      targetPort: http
