apiVersion: v2
name: slipway
description: Runs Terraform-language configurations as a durable service, on a Kafka and a PostgreSQL that exist.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
