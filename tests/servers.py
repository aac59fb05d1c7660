"""`cribopt serve` as a process of its own, on loopback."""

import http.client
import json
import os
import subprocess
import sys
import time
from urllib.parse import urlsplit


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
