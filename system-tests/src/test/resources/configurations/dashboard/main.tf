# Each instance is a row of the dashboard's grid. They take turns among the hosts.

variable "names" {
  type = list(string)
}

variable "script" {
  type = string
}

locals {
  hosts = { for index, name in var.names : name => element(values(var.hosts), index) }
}

resource "terraform_data" "web" {
  for_each = local.hosts
  input    = { release = "2.4.1" }

  connection {
    host        = each.value.address
    port        = each.value.port
    user        = each.value.user
    private_key = file(each.value.key_path)
    agent       = false
  }

  provisioner "file" {
    content     = each.key
    destination = "${each.value.directory}/${md5(each.key)}"
  }

  provisioner "remote-exec" {
    inline = ["cd '${each.value.directory}'", "name=$(cat ${md5(each.key)})", var.script]
  }

  provisioner "remote-exec" {
    inline = ["echo started"]
  }
}

output "release" {
  value = "2.4.1"
}

output "password" {
  value     = "not-for-the-page"
  sensitive = true
}
