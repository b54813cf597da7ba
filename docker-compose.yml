# Slipway on one machine. See docs/deployment.md.
#
#   deploy/make-env.sh
#   docker compose up --detach --build --wait --scale executor-service=3
name: slipway

x-service: &service
  restart: unless-stopped
  stop_grace_period: 30s
  mem_limit: 1g
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-health: &health
  interval: 5s
  timeout: 5s
  retries: 5
  start_period: 3m

x-kafka-client: &kafka-client
  KAFKA_BOOTSTRAP_SERVERS: kafka:9092
  SLIPWAY_KAFKA_USERNAME: slipway
  SLIPWAY_KAFKA_PASSWORD: ${KAFKA_PASSWORD:?run deploy/make-env.sh}

services:
  api-gateway:
    <<: *service
    build: {context: ., dockerfile: deploy/Dockerfile, target: api-gateway}
    ports:
      - ${SLIPWAY_LISTEN:-127.0.0.1:8558}:8558
    environment:
      SLIPWAY_STATE_URL: http://state-service:8559
      SLIPWAY_SERVICE_TOKEN: ${GATEWAY_TOKEN:?run deploy/make-env.sh}
      SLIPWAY_ADMIN_TOKEN: ${SLIPWAY_ADMIN_TOKEN:?run deploy/make-env.sh}
    depends_on:
      state-service: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: curl -fsS http://127.0.0.1:8558/q/health/ready || curl -fsSk https://127.0.0.1:8558/q/health/ready

  state-service:
    <<: *service
    build: {context: ., dockerfile: deploy/Dockerfile, target: state-service}
    networks: [default, database]
    environment:
      <<: *kafka-client
      SLIPWAY_DATABASE_URL: postgresql://postgres:5432/slipway
      SLIPWAY_DATABASE_USER: slipway
      SLIPWAY_DATABASE_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/make-env.sh}
      SLIPWAY_SECRET_KEY: ${SLIPWAY_SECRET_KEY:?run deploy/make-env.sh}
      SLIPWAY_PREVIOUS_SECRET_KEY: ${SLIPWAY_PREVIOUS_SECRET_KEY:-}
      SLIPWAY_CREDENTIALS_GATEWAY: ${GATEWAY_TOKEN:?run deploy/make-env.sh}
      SLIPWAY_CREDENTIALS_PLANNER: ${PLANNER_TOKEN:?run deploy/make-env.sh}
      SLIPWAY_CREDENTIALS_POOLS: default=${EXECUTOR_TOKEN:?run deploy/make-env.sh},${OTHER_POOLS:-}
    depends_on:
      kafka: {condition: service_healthy}
      postgres: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: curl -fsS http://127.0.0.1:8559/q/health/ready || curl -fsSk https://127.0.0.1:8559/q/health/ready

  planner-service:
    <<: *service
    build: {context: ., dockerfile: deploy/Dockerfile, target: planner-service}
    environment:
      <<: *kafka-client
      SLIPWAY_STATE_URL: http://state-service:8559
      SLIPWAY_SERVICE_TOKEN: ${PLANNER_TOKEN:?run deploy/make-env.sh}
    depends_on:
      state-service: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: curl -fsS http://127.0.0.1:8560/q/health/ready

  # It has no fixed name and no published port, so any number can run.
  executor-service:
    <<: *service
    build: {context: ., dockerfile: deploy/Dockerfile, target: executor-service}
    environment:
      <<: *kafka-client
      SLIPWAY_STATE_URL: http://state-service:8559
      SLIPWAY_SERVICE_TOKEN: ${EXECUTOR_TOKEN:?run deploy/make-env.sh}
      SLIPWAY_EXECUTOR_POOL: default
    depends_on:
      state-service: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: curl -fsS http://127.0.0.1:8561/q/health/ready

  # It has no volume: the services send again whatever it loses.
  kafka:
    image: apache/kafka:4.1.1
    restart: unless-stopped
    environment:
      CLUSTER_ID: c2xpcHdheS1jb21wb3NlIQ
      KAFKA_HEAP_OPTS: -Xmx512m
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LOG_DIRS: /tmp/kafka-data
      KAFKA_LISTENERS: BROKER://:9092,CONTROLLER://127.0.0.1:9093
      KAFKA_ADVERTISED_LISTENERS: BROKER://kafka:9092
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@127.0.0.1:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: BROKER
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: BROKER:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_SASL_ENABLED_MECHANISMS: PLAIN
      KAFKA_SASL_MECHANISM_INTER_BROKER_PROTOCOL: PLAIN
      KAFKA_LISTENER_NAME_BROKER_PLAIN_SASL_JAAS_CONFIG: >-
        org.apache.kafka.common.security.plain.PlainLoginModule required
        username="slipway" password="${KAFKA_PASSWORD:?run deploy/make-env.sh}"
        user_slipway="${KAFKA_PASSWORD:?run deploy/make-env.sh}";
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: "1"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
    healthcheck:
      <<: *health
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/9092"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    networks: [database]
    environment:
      POSTGRES_DB: slipway
      POSTGRES_USER: slipway
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/make-env.sh}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      <<: *health
      # Over TCP, which the image's first, temporary server does not offer.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=slipway]

networks:
  database:
    internal: true

volumes:
  database:
