{{/*
The Deployment of one service, and its disruption budget. Takes:
  root, component, image, port
  own           the service's or the pool's values, which go over the defaults
  env           its variables, as YAML
  certificates  the names of the volumes in slipway.certificates that it gets, if their Secret is named
  secure        whether its port has TLS
  scraped       whether its metrics need no token
  scaled        whether an autoscaler owns the number of replicas
*/}}
{{- define "slipway.deployment" -}}
{{- $values := .root.Values }}
{{- $own := mergeOverwrite (deepCopy $values.defaults) (deepCopy .own) }}
{{- $name := printf "%s-%s" (include "slipway.name" .root) .component }}
{{- $scheme := .secure | empty | ternary "HTTP" "HTTPS" }}
{{- $certificates := dict }}
{{- range $volume, $certificate := include "slipway.certificates" .root | fromYaml }}
{{- if and $certificate.secret (has $volume $.certificates) }}
{{- $_ := set $certificates $volume $certificate }}
{{- end }}
{{- end }}
{{- $annotations := deepCopy $own.podAnnotations }}
{{- if .scraped }}
{{- $annotations = merge $annotations (dict "prometheus.io/scrape" "true" "prometheus.io/path" "/q/metrics" "prometheus.io/port" (toString .port) "prometheus.io/scheme" (lower $scheme)) }}
{{- end }}
{{- if $values.secrets.values }}
{{- $_ := set $annotations "checksum/secrets" (toJson $values.secrets.values | sha256sum) }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  labels:
    {{- include "slipway.selector" . | nindent 4 }}
spec:
  {{- if not .scaled }}
  replicas: {{ int $own.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      {{- include "slipway.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- toYaml (merge (include "slipway.selector" . | fromYaml) $own.podLabels) | nindent 8 }}
      annotations:
        {{- toYaml $annotations | nindent 8 }}
    spec:
      # A Service called kafka would otherwise add KAFKA_PORT and its like, which the clients take for settings.
      enableServiceLinks: false
      automountServiceAccountToken: false
      {{- with $own.serviceAccountName }}
      serviceAccountName: {{ quote . }}
      {{- end }}
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      {{- with $values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- range $field := list "nodeSelector" "tolerations" "affinity" }}
      {{- with get $own $field }}
      {{ $field }}:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
      containers:
        - name: {{ .image }}
          image: {{ printf "%s/%s:%s" (required "Set image.repository." $values.image.repository) .image ($values.image.tag | default .root.Chart.AppVersion) | quote }}
          imagePullPolicy: {{ $values.image.pullPolicy }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          ports:
            - {name: http, containerPort: {{ .port }}}
          env:
            {{- .env | trim | nindent 12 }}
            {{- range $volume, $certificate := $certificates }}
            {{- range $key, $variable := $certificate.keys }}
            - name: {{ $variable }}
              value: /etc/slipway/{{ $volume }}/{{ $key }}
            {{- end }}
            {{- end }}
            {{- range $variable, $value := $own.env }}
            {{- include "slipway.variable" (list $variable $value) | trim | nindent 12 }}
            {{- end }}
          {{- with $own.envFrom }}
          envFrom:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          startupProbe:
            httpGet: {path: /q/health/live, port: http, scheme: {{ $scheme }}}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: {path: /q/health/live, port: http, scheme: {{ $scheme }}}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /q/health/ready, port: http, scheme: {{ $scheme }}}
            periodSeconds: 5
            timeoutSeconds: 5
          {{- if has .component (list "gateway" "state") }}
          # Requests still arrive until every node has heard that the pod is leaving.
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          {{- end }}
          resources:
            {{- toYaml $own.resources | nindent 12 }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: home, mountPath: /home/slipway}
            {{- range $volume, $_ := $certificates }}
            - {name: {{ $volume }}, mountPath: /etc/slipway/{{ $volume }}, readOnly: true}
            {{- end }}
            {{- with $own.volumeMounts }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
      volumes:
        - {name: tmp, emptyDir: {}}
        - {name: home, emptyDir: {}}
        {{- range $volume, $certificate := $certificates }}
        - name: {{ $volume }}
          secret:
            secretName: {{ quote $certificate.secret }}
            items:
              {{- range $key, $_ := $certificate.keys }}
              - {key: {{ $key }}, path: {{ $key }}}
              {{- end }}
        {{- end }}
        {{- with $own.volumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $name }}
  labels:
    {{- include "slipway.selector" . | nindent 4 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      {{- include "slipway.selector" . | nindent 6 }}
{{- end }}
