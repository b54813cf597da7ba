# Goes beside every configuration here. The test sets these in hosts.auto.tfvars.json.

variable "hosts" {
  type = map(object({
    address   = string
    port      = number
    user      = string
    key_path  = string
    directory = string
  }))
  default = {}
}
