"""Counts its requests, and prints far more about them than a pipe holds. It ends by itself after ten minutes."""

import http.server
import os
import signal
import sys


class Handler(http.server.BaseHTTPRequestHandler):
    served = 0

    def do_GET(self):
        Handler.served += 1
        print("request", Handler.served, "." * 1000)
        body = str(Handler.served).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)


signal.alarm(600)
server = http.server.socketserver.TCPServer((sys.argv[1], 0), Handler)
with open("app.new", "w") as file:
    file.write(f"{os.getpid()}\n{server.server_address[1]}\n")
os.rename("app.new", "app")
server.serve_forever()
