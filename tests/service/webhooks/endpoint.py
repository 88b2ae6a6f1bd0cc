"""An endpoint on loopback that gives one answer, with a body."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer


class Endpoint(HTTPServer):
    """With a `status` of None it reads each request and hangs up. With `tls`, an SSLContext, it speaks HTTPS."""

    def __init__(self, status=204, body=b"", tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.status, self.body, self.requests = status, body, []
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["content-length"]))
        self.server.requests.append((self.path, self.headers))
        if self.server.status:
            self.send_response(self.server.status)
            self.end_headers()
            self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass
