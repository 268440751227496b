"""The server that the tests visit."""

import threading
from typing import NamedTuple

from elsewhen.table import Session, find_game, link_path
from elsewhen.web.app import create_app
from elsewhen.web.run import Server
from elsewhen.web.server import network
from elsewhen.web.server.site import Settings


class Served(NamedTuple):
    """A campaign with its links."""

    table: Session
    url: str
    gm_link: str
    players_link: str

    @property
    def party(self):
        return [*self.table.view().play.party]

    def link_for(self, who):
        """A private link for a character's player."""
        people = self.table.people
        return self.url + link_path(people.link(people.player_for(who).id))


class Host:
    def __init__(self, database, folder, **settings):
        self._settings, self.port = {"database": database, "scratch": str(folder / "demos.db")} | settings, 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """After `stop`, on the same port."""
        listening, ready = network.listen(network.THIS_COMPUTER, self.port), threading.Event()
        self.port = listening.getsockname()[1]
        self.url = f"http://{network.THIS_COMPUTER}:{self.port}"
        self._server = Server(create_app(Settings(port=self.port, **self._settings)), ready.set)
        self.site, self.campaigns = self._server.site, self._server.site.campaigns
        self._thread = threading.Thread(target=self._server.run, args=[[listening]], daemon=True)
        self._thread.start()
        assert ready.wait(30)

    def stop(self):
        self._server.should_exit = True
        self._thread.join()

    @property
    def host_link(self):
        return self.url + link_path(self.campaigns.host_key())

    def demo(self, game, name=None):
        return self.serving(self.campaigns.start_demo(find_game(game), name))

    def serving(self, table):
        keys = table.people.link(), table.people.invitation()
        return Served(table, self.url, *(self.url + link_path(key) for key in keys))
