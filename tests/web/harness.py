"""The server that the tests visit."""

import threading
from typing import NamedTuple

from elsewhen.table.access.keys import Seats, link_path
from elsewhen.table.table import Table

from elsewhen.engine.game import find_game
from elsewhen.table.demo import start_demo
from elsewhen.table.turns.request import THE_GM, Viewer
from elsewhen.web import network
from elsewhen.web.app import create_app
from elsewhen.web.server import Server
from elsewhen.web.site import Settings


class Served(NamedTuple):
    """A campaign with its links."""

    table: Table
    url: str
    gm_link: str
    players_link: str

    @property
    def party(self):
        return [*self.table.view().play.party]

    def link_for(self, who):
        key = Seats(self.table.campaigns).key(self.table.campaign.id, Viewer(character=who))
        return self.url + link_path(key)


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
        return self.url + link_path(Seats(self.campaigns).host_key())

    def demo(self, game, name=None):
        return self.serving(start_demo(self.campaigns, find_game(game), name))

    def serving(self, table):
        seats, campaign = Seats(self.campaigns), table.campaign.id
        keys = seats.key(campaign, THE_GM), seats.invitation(campaign)
        return Served(table, self.url, *(self.url + link_path(key) for key in keys))
