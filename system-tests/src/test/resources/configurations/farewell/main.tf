resource "terraform_data" "leaving" {
  input = merge(values(var.hosts)[0], { key = file(values(var.hosts)[0].key_path) })

  connection {
    host        = self.input.address
    port        = self.input.port
    user        = self.input.user
    private_key = self.input.key
    agent       = false
  }

  provisioner "remote-exec" {
    when   = destroy
    script = "farewell.sh"
  }
}
