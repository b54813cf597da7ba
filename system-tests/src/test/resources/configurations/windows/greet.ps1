"hello from $("power" + "shell")"
