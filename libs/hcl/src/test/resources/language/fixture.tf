# The values that the cases can use. The resource is never applied, so its attributes stay unknown.
resource "terraform_data" "later" {}

locals {
  hosts = [
    { name = "web", ports = [80, 443], disks = [{ size = 10 }, { size = 20 }] },
    { name = "db", ports = [5432], disks = [{ size = 500 }] },
  ]
  sizes = tomap({ small = 1, large = 8 })

  unknown        = terraform_data.later.output
  unknown_string = tostring(terraform_data.later.output)
  unknown_number = tonumber(terraform_data.later.output)
  unknown_bool   = tobool(terraform_data.later.output)
  unknown_list   = split(",", terraform_data.later.output)

  secret = sensitive("hunter2")
}
