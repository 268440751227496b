"""What docs/hosting.md tells an operator to do, read from that page and done."""

import asyncio
import io
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from elsewhen.table import ActionRequest, Campaigns
from tests.databases import free_port, on_sqlite
from tests.hosting.clients import Page, Server, session, until
from tests.sessions import store

NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    access_log access.log;
    {server}
}}
"""
CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=localhost "
    "-addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
)


@contextmanager
def nginx(manual, folder, port, upstream):
    """The manual's configuration, with only its addresses and its certificate changed."""
    server = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    ours = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/letsencrypt/live/play.example": str(folder),
        "play.example": "localhost",
        "127.0.0.1:8642": f"127.0.0.1:{upstream}",
    }
    for old, new in ours.items():
        assert old in server
        server = server.replace(old, new)
    (folder / "nginx.conf").write_text(NGINX.format(server=server))
    subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with (
        (folder / "error.log").open("w") as log,
        subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], stderr=log) as process,
    ):
        try:
            asyncio.run(until(lambda: process.poll() is not None or listens(port)))
            assert process.poll() is None, (folder / "error.log").read_text()
            yield ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            process.terminate()


def listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@on_sqlite
def test_a_table_is_played_live_through_nginx_and_tls(manual, database, campaigns, table, tmp_path):
    public = f"https://localhost:{(port := free_port())}"
    key, host = table.people.link(), campaigns.host_key()
    gm, wren = Page.at(public, table), Page.at(public, table, "wren")

    async def play(server, trust):
        async with session(ssl=trust, family=socket.AF_INET) as http:
            joined = await http.get(f"{public}/join/{key}", allow_redirects=False)
            assert joined.headers["location"] == f"/gm/{table.campaign.id}/"
            assert joined.cookies["gm"]["secure"]

            listening = asyncio.create_task(wren.listen(http))
            await until(lambda: wren.connections)
            said = await gm.tap(http, "actions/say", text="Through the proxy.")
            typed = table.act(ActionRequest("say", {"text": "And from a terminal."}))
            await until(lambda: wren.entries == [said["id"], typed.id], seconds=10)
            assert wren.connections == 1
            listening.cancel()

            # Larger than nginx takes unless it is told to.
            upload = {"file": io.BytesIO(table.export() + b" " * 2**21), "name": "Uploaded"}
            headers = {"cookie": f"host-{server.port}={host}", "origin": public}
            imported = await http.post(
                f"{public}/campaigns/import", data=upload, headers=headers, allow_redirects=False
            )
            assert imported.status == 303, await imported.text()

            server.process.terminate()
            await until(lambda: server.process.poll() is not None)
            assert (await http.get(f"{public}/join/{key}")).status == 502

    with (
        Server(database, tmp_path / "server.log", "--base-url", public) as server,
        nginx(manual, tmp_path, port, server.port) as trust,
    ):
        asyncio.run(play(server, trust))
    assert len(campaigns.all()) == 2
    logs = "".join(path.read_text() for path in tmp_path.glob("*.log"))
    assert "GET /join/" in logs
    assert key not in logs


def test_a_backup_taken_during_play_restores_the_campaigns_and_their_keys(
    manual, database, campaigns, table, tmp_path, request
):
    kind, restored, programs = "SQLite", str(tmp_path / "restored.db"), Path(sys.executable).parent
    if "://" in database:
        postgres = request.getfixturevalue("postgres")
        kind, restored, programs = "PostgreSQL", postgres.create(), postgres.programs
    back_up, restore = re.findall(rf"^# {kind}: .*\n(.*)", manual, re.MULTILINE)
    environment = os.environ | {"RESTORED": restored, "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    key, before = table.people.link(), table.export()

    with store(campaigns).writing(table.campaign.id) as transaction:
        transaction.keep([{"in the middle": "of a write"}])
        subprocess.run(back_up, shell=True, check=True, cwd=tmp_path, env=environment, timeout=60)
    subprocess.run(restore, shell=True, check=True, cwd=tmp_path, env=environment, timeout=60)

    with closing(Campaigns(restored)) as copy:
        again = copy.enter(key)
        assert again.export() == before
        assert again.act(ActionRequest("say", {"text": "We are back."})).number == len(table.log()) + 1
