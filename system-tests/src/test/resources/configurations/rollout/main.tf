variable "release" {
  type = number
}

# One file for all the hosts, which shows what overlapped.
variable "diary" {
  type = string
}

resource "terraform_data" "release" {
  input = var.release
}

resource "terraform_data" "app" {
  for_each = var.hosts

  lifecycle {
    replace_triggered_by = [terraform_data.release]
  }

  connection {
    host        = each.value.address
    port        = each.value.port
    user        = each.value.user
    private_key = file(each.value.key_path)
    agent       = false
  }

  provisioner "remote-exec" {
    inline = [
      "cd '${each.value.directory}'",
      "echo '+${each.key}' >> '${var.diary}'",
      "[ ! -e broken ] || [ -e mended ] || exit 3",
      "echo ${var.release} >> ledger",
    ]
  }

  provisioner "remote-exec" {
    inline = ["echo '-${each.key}' >> '${var.diary}'"]
  }
}
