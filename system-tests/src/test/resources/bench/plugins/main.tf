# 100 resources of two plugins, of which half wait for the others.

resource "random_string" "name" {
  count  = 50
  length = 12
}

resource "random_integer" "port" {
  count   = 25
  min     = 1024
  max     = 65535
  keepers = { name = random_string.name[count.index].result }
}

resource "tls_private_key" "key" {
  count      = 25
  algorithm  = "ED25519"
  depends_on = [random_string.name]
}
