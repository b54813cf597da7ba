# Keeps a HAProxy backend file for each of two services. Run it with: slipway start -config-file tasks.hcl
# Consul's address comes from CONSUL_HTTP_ADDR, and is localhost:8500 without that.

buffer_period {
  min = "1s"
  max = "5s"
}

# With `driver "slipway" {}` in its place, the module runs on Slipway's own engine.
driver "terraform" {}

task {
  name   = "backends"
  module = "./backends"

  condition "services" {
    names = ["web", "api"]
  }
}
