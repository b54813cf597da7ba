# Five steps on each of many instances, for a server whose steps reach no host.

variable "instances" {
  type = number
}

resource "terraform_data" "machine" {
  count = var.instances

  connection {
    host     = "127.1.${floor(count.index / 250)}.${count.index % 250 + 1}"
    port     = 1
    user     = "nobody"
    password = "not-used"
  }

  provisioner "remote-exec" {
    inline = ["echo 1"]
  }

  provisioner "remote-exec" {
    inline = ["echo 2"]
  }

  provisioner "remote-exec" {
    inline = ["echo 3"]
  }

  provisioner "remote-exec" {
    inline = ["echo 4"]
  }

  provisioner "remote-exec" {
    inline = ["echo 5"]
  }
}
