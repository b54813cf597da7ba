# See docs/deployment.md. No secret has a default.

image:
  # Required. The images are REPOSITORY/api-gateway, /state-service, /planner-service and /executor-service.
  repository: ""
  # The chart's appVersion by default.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Give one of existing and values. The keys are secret-key, admin-token, gateway-token, planner-token, database-password,
# pool-NAME-token for each pool, kafka-password with kafka.username, and previous-secret-key during a rotation.
secrets:
  # The name of a Secret.
  existing: ""
  # The keys of a Secret for the chart to make.
  values: {}
  # Token keys, such as gateway-token, whose service may also call with the token in alternate-KEY.
  alternates: []

database:
  # Required, as postgresql://host:5432/name.
  url: ""
  user: slipway
  # disable, require, verify-ca or verify-full. With caSecret it is verify-full by default.
  sslMode: ""
  # A Secret with ca.crt.
  caSecret: ""

kafka:
  # Required, as host:9092,host:9092.
  bootstrapServers: ""
  # Either Secret below turns it on too.
  tls: false
  # A Secret with ca.crt. Without one, the JDK's authorities are trusted.
  caSecret: ""
  # A Secret with tls.crt and tls.key, for a broker that asks for a client certificate.
  clientSecret: ""
  # Turns SASL on.
  username: ""
  # PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512.
  saslMechanism: SCRAM-SHA-512
  # Of each topic. No more planners, and no more executors of one pool, get work.
  partitions: 12

# What every pod has, unless its service or its pool says otherwise.
defaults:
  replicas: 2
  resources:
    requests: {cpu: 250m, memory: 768Mi}
    limits: {memory: 1Gi}
  # Settings by their names in the environment, such as SLIPWAY_LOCAL_WORK: "true".
  env:
    SLIPWAY_LOG_FORMAT: json
  envFrom: []
  volumes: []
  volumeMounts: []
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  # An account that exists, such as one with a cloud's workload identity.
  serviceAccountName: ""

gateway:
  service:
    type: ClusterIP
    port: 8558
    annotations: {}
  tls:
    # A Secret with tls.crt and tls.key.
    secret: ""
    # A Secret with ca.crt. With it, every client needs a certificate from that authority.
    clientCaSecret: ""
  ingress:
    # With a host, there is an Ingress.
    host: ""
    className: ""
    annotations: {}
    tlsSecret: ""

state:
  tls:
    # A Secret with tls.crt, tls.key and ca.crt, for the name RELEASE-state.NAMESPACE.svc.
    secret: ""

planner: {}

# One Deployment of executors for each. "default: null" leaves that pool out. With external, the state service only takes
# the pool's token, and its executors run elsewhere.
pools:
  default: {}

# What every pool has, unless it says otherwise.
executor:
  external: false
  # How many batches, and so hosts, one executor works on at once.
  capacity: 200
  # Needs KEDA, and a Prometheus that scrapes the state service.
  autoscaling:
    enabled: false
    prometheusUrl: ""
    # A TriggerAuthentication for that Prometheus, and its authModes.
    authenticationRef: ""
    authModes: ""
    # Label matchers that pick this release's series. By default, namespace="NAMESPACE".
    selector: ""
    minReplicas: 1
    maxReplicas: 6
    # One executor is added for this many batches that wait or run.
    batchesPerExecutor: 100
    scaleDownAfterSeconds: 300
