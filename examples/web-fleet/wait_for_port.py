"""Ends once something listens at an address and port, or fails after a minute."""

import socket
import sys
import time

address, port = sys.argv[1], int(sys.argv[2])
deadline = time.monotonic() + 60
while True:
    try:
        socket.create_connection((address, port), timeout=5).close()
        break
    except OSError as error:
        if time.monotonic() > deadline:
            sys.exit(f"Nothing listens on {address}:{port}: {error}")
        time.sleep(0.1)
print(f"The web server listens on {address}:{port}")
