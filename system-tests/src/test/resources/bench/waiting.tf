# The workload of main.tf in one step, which mostly waits.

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

  provisioner "remote-exec" {
    inline = [
      "sleep 7",
      "cd '${each.value}'",
      "printf %065536d 0 > payload",
      "printf '%s\\n' 1 2 3 4 5 >> ledger",
    ]
  }
}
