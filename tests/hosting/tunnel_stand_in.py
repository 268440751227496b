"""Stands in for cloudflared and tailscale: it takes their arguments and prints as they do, and carries no traffic.

Its folder has the loopback address to announce. It leaves its process id and its arguments there.
"""

import os
import sys
import time
from pathlib import Path

CLOUDFLARED = """\
2026-01-01T00:00:00Z INF Thank you for trying Cloudflare Tunnel. (https://127.0.0.1:1/website-terms/)
2026-01-01T00:00:00Z INF Requesting new quick Tunnel on trycloudflare.com...
2026-01-01T00:00:01Z INF +{rule}+
2026-01-01T00:00:01Z INF |  Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):  |
2026-01-01T00:00:01Z INF |  {address:88}  |
2026-01-01T00:00:01Z INF +{rule}+"""
TAILSCALE = """\
Funnel is not enabled on your tailnet.
To enable, visit:

         https://127.0.0.1:1/f/funnel?node=n1

Success.
Available on the internet:

{address}/
|-- proxy http://127.0.0.1:{port}

Press Ctrl+C to exit."""
OFFLINE = 'failed to request quick Tunnel: Post "https://127.0.0.1:1/tunnel": dial tcp: no such host'

if __name__ == "__main__":
    program = Path(sys.argv[0])
    (program.parent / "started").write_text(f"{os.getpid()} {' '.join(sys.argv[1:])}")
    if not (address := (program.parent / "address").read_text()):
        sys.exit(OFFLINE)
    if program.name == "cloudflared":
        print(CLOUDFLARED.format(address=address, rule="-" * 92), file=sys.stderr, flush=True)
    else:
        print(TAILSCALE.format(address=address, port=sys.argv[-1]), flush=True)
    time.sleep(600)
