"""HTTP clients: one that is well behaved, and a socket for those that aren't."""

import http.client
import json
import socket
from dataclasses import dataclass

from harness import PATIENCE
from schema import path

JSON = {"Content-Type": "application/json"}


@dataclass
class Response:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self):
        return json.loads(self.body)

    def outcome(self):
        return self.status, "ok" if self.status == 200 else self.json()["code"]

    def cors_headers(self):
        return {name: it for name, it in self.headers.items() if name.startswith("Access-Control")}


def fetch(address, verb, target, body=None, headers=None, tls=None):
    if tls:
        connection = http.client.HTTPSConnection(address, timeout=PATIENCE, context=tls)
    else:
        connection = http.client.HTTPConnection(address, timeout=PATIENCE)
    try:
        connection.request(verb, target, body, headers or {})
        response = connection.getresponse()
        return Response(response.status, response.headers, response.read())
    finally:
        connection.close()


def post(server, method, request, headers=None, tls=None):
    body = json.dumps(request) if isinstance(request, dict) else request
    return fetch(server.http_address, "POST", path(method), body, JSON | (headers or {}), tls)


def head_of(method, *headers):
    lines = (f"POST {path(method)} HTTP/1.1", "Host: localhost", "Content-Type: application/json")
    return "\r\n".join((*lines, *headers, "", "")).encode()


def request_bytes(method, request, *headers):
    body = json.dumps(request).encode()
    return head_of(method, f"Content-Length: {len(body)}", *headers) + body


class RawConnection:
    def __init__(self, server):
        host, port = server.http_address.split(":")
        self.socket = socket.create_connection((host, int(port)), PATIENCE)
        self.reader = self.socket.makefile("rb")

    def close(self):
        self.reader.close()
        self.socket.close()

    def send(self, data):
        self.socket.sendall(data)
        return self

    def response(self):
        status = int(self.reader.readline().split()[1])
        headers = http.client.parse_headers(self.reader)
        return Response(status, headers, self.reader.read(int(headers["Content-Length"] or 0)))

    def has_ended(self):
        """Waits for the next byte."""
        return self.reader.read(1) == b""
