#!/usr/bin/env python3
"""Runs in the guest, as a phone would on its network: phone URL TOKEN [JSON]. With JSON it posts. Prints the reply."""

import sys
import urllib.request

if __name__ == "__main__":
    url, token, *body = sys.argv[1:]
    request = urllib.request.Request(url, body[0].encode() if body else None,
                                     {"Authorization": f"Bearer {token}", "Content-Type": "application/json"})
    with urllib.request.urlopen(request) as reply:
        print(reply.read().decode())
