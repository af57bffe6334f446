"""Debian's Mosquitto on loopback, and a client that sees what Home Assistant would."""

import contextlib
import getpass
import json
import select
import socket
import socketserver
import subprocess
import threading
import time

import paho.mqtt.client as mqtt

from program import PATIENCE_S, wait_until

USER, PASSWORD = "map", "p@ss:w/rd"


@contextlib.contextmanager
def relay(port, delay_s):
    """Yields a port that leads to `port`, with the delay of a network."""
    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with contextlib.suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)) as server:
                other_end = {self.request: server, server: self.request}
                while data := (end := select.select(other_end, [], [])[0][0]).recv(1 << 16):
                    time.sleep(delay_s)
                    other_end[end].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as listener:
        listener.daemon_threads = True
        threading.Thread(target=listener.serve_forever, daemon=True).start()
        try:
            yield listener.server_address[1]
        finally:
            listener.shutdown()


class Broker:
    def __init__(self, folder, settings=""):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"mqtt://{USER}:p%40ss%3Aw%2Frd@127.0.0.1:{self.port}"
        subprocess.run(["mosquitto_passwd", "-c", "-b", folder / "passwords", USER, PASSWORD], check=True)
        self._file = folder / "mosquitto.conf"
        self._file.write_text(f"user {getpass.getuser()}\npassword_file {folder / 'passwords'}\n"
                              f"listener {self.port} 127.0.0.1\n{settings}")
        self._process = self._client = None
        self.seen = {}

    def start(self):
        self._process = subprocess.Popen(["/usr/sbin/mosquitto", "-c", self._file], stderr=subprocess.DEVNULL)
        self.seen = {}
        # Version 2 of paho asks which form its callbacks have.
        client = mqtt.Client(*[mqtt.CallbackAPIVersion.VERSION2] if hasattr(mqtt, "CallbackAPIVersion") else [])
        client.username_pw_set(USER, PASSWORD)
        client.on_message = lambda _client, _data, message: self.seen.update({message.topic: message.payload})

        def connects():
            try:
                return client.connect("127.0.0.1", self.port) == 0
            except ConnectionError:
                return False

        wait_until(connects, "the broker")
        client.subscribe("#")
        client.loop_start()
        self._client = client
        return self

    def stop(self):
        if self._process:
            self._client.disconnect()
            self._client.loop_stop()
            self._process.kill()
            self._process.wait(PATIENCE_S)
            self._process = None

    def publish(self, topic, payload, retain=False):
        self._client.publish(topic, payload, qos=1, retain=retain).wait_for_publish()

    def device(self):
        def look():
            return [payload for topic, payload in list(self.seen.items()) if topic.startswith("homeassistant/device/")]

        return json.loads(wait_until(look, "discovery")[0])

    def await_payload(self, topic, wanted):
        wait_until(lambda: self.seen.get(topic) == wanted.encode(), f"{wanted} on {topic}")

    def command(self, entity, payload, retain=False):
        self.publish(self.device()["cmps"][entity]["command_topic"], payload, retain)

    def await_state(self, entity, wanted):
        self.await_payload(self.device()["cmps"][entity]["state_topic"], wanted)
