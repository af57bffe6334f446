"""A loopback stand-in for Open-Meteo."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

RAIN = {"time": "2026-05-12T10:00", "interval": 900, "temperature_2m": 11.4, "precipitation": 0.6, "snow_depth": 0,
        "weather_code": 63, "cloud_cover": 100, "wind_speed_10m": 18, "wind_direction_10m": 250}


def forecast(**changes):
    return json.dumps({"latitude": 48.86, "current": RAIN | changes}).encode()


class WeatherServer:
    """Answers every request with `status` and `body`. While `body` is None it keeps the client waiting."""

    def __init__(self):
        self.status, self.body, self.requests = 200, forecast(), []
        self._closing = threading.Event()
        server = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                server.requests.append(self.path)
                if server.body is None:
                    server._closing.wait()
                    return
                self.send_response(server.status)
                self.send_header("Content-Length", str(len(server.body)))
                self.end_headers()
                self.wfile.write(server.body)

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1/forecast"
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()
