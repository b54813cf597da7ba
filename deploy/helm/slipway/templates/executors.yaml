{{- range $pool, $given := .Values.pools }}
{{- if kindIs "map" $given }}
{{- $own := mergeOverwrite (deepCopy $.Values.executor) (deepCopy $given) }}
{{- if not $own.external }}
{{- $scaling := $own.autoscaling }}
{{- $env := print
      (include "slipway.stateEnv" (list $ (printf "pool-%s-token" $pool)))
      (include "slipway.kafkaEnv" $)
      (include "slipway.variable" (list "SLIPWAY_EXECUTOR_POOL" $pool))
      (include "slipway.variable" (list "SLIPWAY_EXECUTOR_CAPACITY" $own.capacity)) }}
{{- $part := dict "root" $ "component" (print "executor-" $pool) "image" "executor-service" "port" 8561 "own" $own
      "env" $env "scraped" true "scaled" $scaling.enabled "certificates" (list "state-ca" "kafka-ca" "kafka-client") }}
{{ include "slipway.deployment" $part }}
{{- if $scaling.enabled }}
{{- if gt (int $scaling.maxReplicas) (int $.Values.kafka.partitions) }}
{{- fail (printf "The pool %s may grow to %v executors, but only as many as kafka.partitions, %v, get work." $pool $scaling.maxReplicas $.Values.kafka.partitions) }}
{{- end }}
{{- $name := printf "%s-%s" (include "slipway.name" $) $part.component }}
{{- $series := printf "{pool=%q,%s}" $pool ($scaling.selector | default (printf "namespace=%q" $.Release.Namespace)) }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: {{ $name }}
  labels:
    {{- include "slipway.selector" $part | nindent 4 }}
spec:
  scaleTargetRef:
    name: {{ $name }}
  minReplicaCount: {{ int $scaling.minReplicas }}
  maxReplicaCount: {{ int $scaling.maxReplicas }}
  pollingInterval: 10
  cooldownPeriod: {{ int $scaling.scaleDownAfterSeconds }}
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown:
          stabilizationWindowSeconds: {{ int $scaling.scaleDownAfterSeconds }}
  triggers:
    - type: prometheus
      metadata:
        serverAddress: {{ required "Set executor.autoscaling.prometheusUrl." $scaling.prometheusUrl | quote }}
        # Every state service reports the same numbers. The running batches count, or a busy pool would shrink.
        query: {{ printf "(max(slipway_queue_lag_batches%s) or vector(0)) + (max(slipway_leases%s) or vector(0))" $series $series | quote }}
        threshold: {{ int $scaling.batchesPerExecutor | quote }}
        {{- with $scaling.authModes }}
        authModes: {{ quote . }}
        {{- end }}
      {{- with $scaling.authenticationRef }}
      authenticationRef:
        name: {{ quote . }}
      {{- end }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
