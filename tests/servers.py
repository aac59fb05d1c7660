"""`cribopt serve` as a process of its own, and a plain web host. Both are on loopback."""

import http.client
import json
import os
import subprocess
import sys
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

SITE = os.environ.get("CRIBOPT_SITE")


class Server:
    """`CRIBOPT_UNDER_TEST` names an installed command to use in place of this checkout's."""

    def __init__(self):
        self.port = 0
        self.start()

    def start(self):
        installed = os.environ.get("CRIBOPT_UNDER_TEST")
        program = [installed] if installed else [sys.executable, "-m", "cribopt"]
        command = [*program, "serve", "--no-browser", "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().split()[-1]
        self.port = urlsplit(self.address).port

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=30)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def wait_until_warm(self):
        while not json.loads(self.request("GET", "/status")[1])["is_warm"]:
            time.sleep(0.2)

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)

    def request(self, method, path, body=None, **headers):
        """The response, and its body."""
        connection = self.connect()
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response, response.read()
        finally:
            connection.close()

    def ask(self, route, arguments, **headers):
        response, body = self.request("POST", f"/api/{route}", json.dumps(arguments), **headers)
        return response.status, json.loads(body)


class Host:
    """Serves a `folder` from a sub-path, uncompressed, but for any path with `failing` in it."""

    def __init__(self, folder):
        self.folder, self.failing, self.sent = folder, None, []
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                self.directory = os.fspath(host.folder)
                is_served = path.startswith("/club/") and not (
                    host.failing and host.failing in path
                )
                return super().translate_path(path.removeprefix("/club") if is_served else "/none")

            def copyfile(self, source, output):
                content = source.read()
                host.sent.append((self.path, len(content)))
                output.write(content)

            def log_message(self, *_):
                pass

        class Listener(ThreadingHTTPServer):
            request_queue_size = 128

        self._server = Listener(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}/club/"
        Thread(target=self._server.serve_forever, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
