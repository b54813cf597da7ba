# TLS on every connection, a login to Kafka, and three pools.
image:
  repository: registry.example.com/slipway

secrets:
  existing: slipway

database:
  url: postgresql://postgres.example.com:5432/slipway
  caSecret: postgres-ca

kafka:
  bootstrapServers: kafka.example.com:9093
  caSecret: kafka-ca
  clientSecret: kafka-client
  username: slipway
  saslMechanism: SCRAM-SHA-512

gateway:
  service:
    type: LoadBalancer
    port: 443
  tls:
    secret: slipway-gateway-tls
    clientCaSecret: slipway-clients-ca

state:
  tls:
    secret: slipway-state-tls

executor:
  autoscaling:
    enabled: true
    prometheusUrl: http://prometheus.monitoring.svc:9090

pools:
  default: {}
  dmz:
    replicas: 1
    capacity: 50
    nodeSelector: {network: dmz}
    autoscaling: {enabled: false}
  factory:
    external: true
