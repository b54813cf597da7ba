# Prometheus alert rules. Every replica of the state service reports the same gauges, hence max.
groups:
  - name: slipway
    rules:
      - alert: SlipwayStateServiceMissing
        expr: absent(slipway_database_up)
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: No state service is being scraped.
          description: Without one, no run starts or moves. Scripts that have started run on.

      - alert: SlipwayDatabaseDown
        expr: slipway_database_up == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} cannot read PostgreSQL."
          description: The API answers 503, and recovers by itself when the database is back.

      - alert: SlipwayRunsNotStarting
        expr: max(slipway_runs{status="queued"}) > 0 and max(slipway_runs{status=~"planning|applying"}) == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: Runs are queued, and none is active.
          description: Check the planners and Kafka.

      - alert: SlipwayPoolHasNoExecutor
        expr: max by (pool) (slipway_queue_lag_batches) > 0 unless on (pool) slipway_executor_capacity
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "Steps wait for the pool {{ $labels.pool }}, which has no executor."
          description: By default a step is given up after an hour without an executor.

      - alert: SlipwayQueueLag
        expr: max by (pool) (slipway_queue_lag_seconds) > 120
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "A step has waited {{ $value | humanizeDuration }} for the pool {{ $labels.pool }}."
          description: Add executors to the pool, or raise their capacity.

      - alert: SlipwayLeasesExpired
        expr: max by (pool) (slipway_leases_expired) > 0
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: "An executor of the pool {{ $labels.pool }} went silent, and none has taken its steps over."
          description: Their scripts run on, and their output waits on the hosts.

      - alert: SlipwayStepsInterrupted
        expr: sum(increase(slipway_steps_ended_total{status="interrupted"}[15m])) > 0
        labels:
          severity: warning
        annotations:
          summary: The outcome of a step is not known.
          description: Look at its host. A resume repeats the step only with -rerun-interrupted.

      - alert: SlipwayRunsFailing
        expr: >-
          sum(increase(slipway_runs_ended_total{status="failed"}[30m])) > 4
          and sum(increase(slipway_runs_ended_total{status="failed"}[30m]))
          > sum(increase(slipway_runs_ended_total[30m])) / 2
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Most runs of the last half hour have failed.

      - alert: SlipwayTaskCritical
        expr: max by (task) (slipway_task_health{status="critical", enabled="true"}) == 1
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "The task {{ $labels.task }} keeps failing."
          description: "slipway task events {{ $labels.task }} shows why."

      - alert: SlipwayApiErrors
        expr: >-
          sum(rate(slipway_http_requests_total{code=~"5.."}[5m]))
          > sum(rate(slipway_http_requests_total[5m])) / 20
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: More than 5% of the API's answers are server errors.

      - alert: SlipwayPruningFails
        expr: sum(increase(slipway_prunings_total{status="failed"}[3h])) > 1
        labels:
          severity: warning
        annotations:
          summary: Old history is not being deleted.
          description: The state service's log has the cause.
