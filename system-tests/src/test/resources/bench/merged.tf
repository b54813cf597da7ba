# The workload of main.tf, with its five commands in one provisioner.

variable "hosts" {
  type = list(string)
}

variable "port" {
  type = number
}

variable "user" {
  type = string
}

variable "key_path" {
  type = string
}

variable "root" {
  description = "The parent of each host's directory, whose name is the host's address."
  type        = string
}

locals {
  directories = { for address in var.hosts : address => "${var.root}/${address}" }
}

resource "terraform_data" "machine" {
  for_each = local.directories

  connection {
    host        = each.key
    port        = var.port
    user        = var.user
    private_key = file(var.key_path)
    agent       = false
  }

  provisioner "file" {
    content     = join("", [for row in range(64) : format("%01024d", 0)])
    destination = "${each.value}/payload"
  }

  provisioner "remote-exec" {
    inline = [for n in range(1, 6) : "echo ${n} >> '${each.value}/ledger'"]
  }
}
