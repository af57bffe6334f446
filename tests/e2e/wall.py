"""A running program with its page on loopback, driven over HTTP as a phone or a tracker would."""

import base64
import http.client
import json
import subprocess
import time
from dataclasses import dataclass
from urllib.parse import urlsplit

import town
from program import PATIENCE_S, wait_until
from running import IN_TOWN, Running


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def place(x, y):
    """LAT,LON of a point that is given in metres east and south of the town's centre."""
    return "{:.7f},{:.7f}".format(*town.to_globe(x, y))


def basic(token):
    return {"Authorization": "Basic " + base64.b64encode(f"anybody:{token}".encode()).decode()}


def read_qr(file):
    """What a phone's camera would read in a picture; empty if there is no code."""
    return subprocess.run(["zbarimg", "--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable", file],
                          capture_output=True, text=True, timeout=PATIENCE_S).stdout.strip()


class Wall(Running):
    def __init__(self, program, *arguments, remote=("--remote", 0), view=IN_TOWN, token=None, **environment):
        super().__init__(program, *view, *remote, *arguments, **({"SDL_VIDEODRIVER": "dummy"} | environment))
        self.home = program.home
        self.token = token
        self.port = int((self.status()["remote"] or ":0").rpartition(":")[2])

    def new_code(self):
        link = urlsplit(self.ctl("pair").strip())
        self.port = link.port
        return link.fragment

    def new_token(self):
        return self.request("POST", "/api/pair", {"code": self.new_code()}, token=None).json["token"]

    def paired(self):
        self.token = self.new_token()
        return self

    def code_on_screen(self):
        self.picture()
        return read_qr(self.home / "shot.png")

    def request(self, method, path, body=None, headers=(), token=...):
        token = self.token if token is ... else token
        sent = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_S)
        try:
            connection.request(method, path, json.dumps(body) if isinstance(body, (dict, list)) else body,
                               sent | dict(headers))
            reply = connection.getresponse()
            return Reply(reply.status, reply.headers, reply.read())
        finally:
            connection.close()

    def api(self, method, path, body=None):
        reply = self.request(method, f"/api/{path}", body)
        assert reply.status == 200, reply.body
        return reply.json

    def refusal(self, method, path, body=None, status=400, **more):
        reply = self.request(method, f"/api/{path}", body, **more)
        assert reply.status == status, reply.body
        return reply.json["error"]

    def report(self, person, x, y, age_s=0, **more):
        """Sends an OwnTracks fix at a point of the town."""
        lat, lon = town.to_globe(x, y)
        fix = {"_type": "location", "lat": lat, "lon": lon, "tst": time.time() - age_s} | more
        reply = self.request("POST", "/api/location", fix, basic(person["tracker_token"]), token=None)
        assert (reply.status, reply.json) == (200, [])

    def tracked(self):
        return {each["name"]: each for each in self.api("GET", "status")["tracked"]}

    def await_whereabouts(self, name, words):
        return wait_until(lambda: words in (seen := self.tracked().get(name, {"where": ""}))["where"] and seen, words)

    def await_bake(self):
        return wait_until(lambda: (town := self.api("GET", "town"))["bake"] != "baking" and town, "the bake")

    def kill(self):
        self.process.kill()
        self.process.wait(PATIENCE_S)
