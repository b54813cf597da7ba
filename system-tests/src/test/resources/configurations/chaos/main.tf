variable "release" {
  type = number
}

variable "secret" {
  type      = string
  sensitive = true
}

variable "private_key" {
  type      = string
  sensitive = true
}

# Each script writes "RELEASE POSITION start|end NANOSECONDS" to its host's ledger.
locals {
  note = "note() { echo \"${var.release} $1 $2 $(date +%s%N)\" >> ledger; }"
}

resource "terraform_data" "app" {
  for_each         = var.hosts
  triggers_replace = var.release

  connection {
    host        = each.value.address
    port        = each.value.port
    user        = each.value.user
    private_key = var.private_key
    agent       = false
  }

  # It prints nothing, so only the host's marker can tell another executor that it has started.
  provisioner "remote-exec" {
    inline = [local.note, "note 1 start", "sleep $((2 + $$ % 3))", "note 1 end"]
  }

  provisioner "file" {
    content     = "release ${var.release}\n"
    destination = "${each.value.directory}/payload"
  }

  provisioner "remote-exec" {
    inline = [
      local.note,
      "grep -qx 'release ${var.release}' payload || note upload missing",
      "note 2 start",
      "for n in $(seq $((4 + $$ % 12))); do",
      "  echo \"line ${var.release} $n\" | tee -a printed",
      "  sleep 0.5",
      "done",
      "echo 'the secret is ${var.secret}'",
      "(sleep 3; echo ${var.release} >> survivors) &",
      "note 2 end",
    ]
  }
}

resource "terraform_data" "last" {
  triggers_replace = [for app in terraform_data.app : app.id]

  connection {
    host        = values(var.hosts)[0].address
    port        = values(var.hosts)[0].port
    user        = values(var.hosts)[0].user
    private_key = var.private_key
    agent       = false
  }

  provisioner "remote-exec" {
    inline = [local.note, "note 3 start", "note 3 end"]
  }
}
