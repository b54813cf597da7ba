{{- $env := print (include "slipway.stateEnv" (list . "planner-token")) (include "slipway.kafkaEnv" .) }}
{{ include "slipway.deployment" (dict "root" . "component" "planner" "image" "planner-service" "port" 8560
      "own" .Values.planner "env" $env "scraped" true "certificates" (list "state-ca" "kafka-ca" "kafka-client")) }}
