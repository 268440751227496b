"""Given the same times, ids and dice, campaigns that differ in secrets alone send a player the same bytes."""

from collections import defaultdict
from contextlib import ExitStack
from itertools import count, tee

import pytest
from msgspec.structs import replace

from elsewhen.chance.live import Script
from elsewhen.engine.actions import Roll
from elsewhen.table.actions import actions
from elsewhen.table.requests.request import ActionRequest
from tests.sessions import playing
from tests.web.harness import Host
from tests.web.scripts import events, fix_the_dice, parsed, post, routes, submit


def shifter(me, n):
    return [
        ActionRequest("opponent", {"name": "Stranger", "level": n}),
        ActionRequest("summon", {"opponent": "Stranger"}),
        ActionRequest("chart", {"name": f"Hush {n}", "year": n, "known": "no", "gm_notes": "Hush"}),
        ActionRequest("task", {"level": n, "difficulty": 3}, "Stranger", Script(cards=("2H",))),
        ActionRequest("task", {"skill": "Forgery", "difficulty": 2 * n}, me, hidden=True, call=True),
    ]


def continuum(me, n):
    return [
        ActionRequest("opponent", {"name": "Stranger", "health": 30 * n, "weapon": f"Hush {n}"}),
        ActionRequest("summon", {"opponent": "Stranger"}),
        ActionRequest("battle", {"fighter": [me, "Stranger"]}, script=Script(seed=1)),
        ActionRequest("hurt", {"target": "Stranger", "points": 2}),
        ActionRequest("check", {"trait": "Prize Marmalade", "difficulty": n**3}, me, hidden=True, call=True),
    ]


def specter(me, n):
    return [
        ActionRequest("opponent", {"name": "Stranger", "block": "d6" if n == 1 else "d10, 2", "dots": 2 * n}),
        ActionRequest("summon", {"opponent": "Stranger"}),
        ActionRequest("hurt", {"target": "Stranger", "harm": 1}),
        ActionRequest("snag", {"target": me, "text": f"Hush {n}", "block": "d6"}, secret=True),
        ActionRequest("act", {"verb": "link", "block": "2" if n == 1 else "d8, d6"}, me, hidden=True, call=True),
    ]


def unseen(friend):
    """What only one of the two campaigns has at all."""
    return [
        ActionRequest("note", {"subject": "Hush", "text": "Hush"}),
        ActionRequest("scene", {"name": "Hush", "text": "Hush", "notes": "Hush"}),
        ActionRequest("opponent", {"name": "Hush"}),
        ActionRequest("summon", {"opponent": "Hush", "scene": "Hush"}),
        ActionRequest("roll", {"expression": "3d6"}, secret=True, script=Script(seed=1)),
        ActionRequest("whisper", {"text": "Hush", "to": friend}),
    ]


class Sitting:
    """One of the two campaigns, with all that one player is sent."""

    def __init__(self, server, client, game, monkeypatch):
        self._ids = count()
        monkeypatch.setattr("secrets.token_hex", lambda _: f"{game[:4].encode().hex()}{next(self._ids):08x}")
        server.campaigns._storage.now = lambda: "2001-02-03T04:05:06+00:00"
        monkeypatch.setattr("elsewhen.table.access.people.new_key", lambda: f"{game}{next(self._ids):020}")
        self.server, self.served, self.sent = server, server.demo(game), {}
        self.table, (self.me, self.friend, *_) = self.served.table, self.served.party
        self.player, self.guest = client(self.served.link_for(self.me)), client(self.served.players_link)

    def keep(self, what, reply):
        assert not reply.is_server_error
        headers = {name: value for name, value in reply.headers.items() if name not in ("date", "set-cookie")}
        self.sent[what] = reply.status_code, headers, reply.content

    def listen(self, unseen):
        """From the first entry, and then live while the GM works in secret."""
        with self.player.stream("GET", "events", params={"after": self.table.log()[0].id}) as stream:
            news = events(stream)
            self.sent["catching up"] = [next(news), next(news)]
            for order in unseen:
                self.table.act(order)
            self.table.act(ActionRequest("counter", {"name": "The tide", "size": 6, "shown": "yes"}, id="later"))
            self.sent["live"] = sorted([next(news), next(news)], key=str)

    def browse(self, when, *skipping):
        stranger = next(who for who, each in self.table.view().play.on_stage.items() if each.name == "Stranger")
        query = {"sheet": stranger, "who": "Hush", "target": "Stranger", "verb": "link"}
        for method, path in routes(self.server, "play"):
            if method == "GET" and not path.endswith(("/events", "{action}", *skipping)) and "/notebook" not in path:
                for who in (self.me, stranger) if "{character}" in path else (None,):
                    url = path.format_map(defaultdict(lambda: "none", character=who, format="json"))[1:]
                    self.keep((when, url), self.player.get(url))
                    self.keep((when, url, "as a guest"), self.guest.get(url))
        for url in ("", "odds/rolls", "odds/rolls/answer"):
            self.keep((when, url, "prying"), self.player.get(url, params=query))

    def open_forms(self):
        for command, action in actions(self.table.game).items():
            self.keep(command, self.player.get(f"actions/{command}", params={"editing": "Hush", "_follow_up": ""}))
            for target in (
                ("", "Stranger", "Hush") if issubclass(action, Roll) and "target" in action.parameters() else ()
            ):
                self.keep((command, target), post(self.player, f"actions/{command}/odds", target=target))

    def guess(self):
        """Refusals must not tell what exists from what does not."""
        number = str(len(playing(self.table, self.me).log()) + 3)
        for route, values in (
            ("actions/whisper", {"text": "Hm", "to": "Hush"}),
            ("actions/say", {"text": "Hm", "who": "Hush"}),
            ("seat", {"character": "Hush"}),
            ("undo", {"entry": number}),
            ("redo", {}),
        ):
            self.keep((route, "guess"), post(self.player, route, **values))
        self.keep("paging", self.player.get("log", params={"before": number}))

    def answer_the_call(self, *, roll):
        [url] = parsed(self.player.get("")).xpath("//*[@data-region='calls']//@data-open")
        self.keep("the call", reply := self.player.get(self.served.url + url))
        form = parsed(reply).forms[0]
        self.keep("its odds", post(self.player, form.get("data-preview"), _accept=form.fields["_accept"]))
        if roll:
            form.action += "?_id=roll"
            self.keep("the roll", reply := submit(self.player, form))
            assert reply.is_success, reply.text
            self.browse("after the roll", "/print", "/answer", "/chart", ".csv", "/rules")


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    one, other = (tmp_path_factory.mktemp("server") for _ in range(2))
    with Host(str(one / "campaigns.db"), one) as first, Host(str(other / "campaigns.db"), other) as second:
        yield {1: first, 4: second}


@pytest.mark.parametrize("secrets", [shifter, continuum, specter])
def test_a_player_is_sent_the_same_bytes_whatever_the_secrets_are(secrets, servers, client, monkeypatch):
    sent, for_the_gm = [], []
    for n, server in servers.items():
        sitting = Sitting(server, client, secrets.__name__, monkeypatch)
        fix_the_dice(monkeypatch)
        for at, request in enumerate(secrets(sitting.me, n)):
            sitting.table.act(replace(request, id=f"secret {at}"))
        sitting.listen(unseen(sitting.friend) if n > 1 else [])
        sitting.browse("before the roll")
        sitting.open_forms()
        sitting.guess()
        # A hidden Block is secret only until it is rolled.
        sitting.answer_the_call(roll=secrets is not specter)
        gm = client(sitting.served.gm_link)
        sitting.keep("through the player's eyes", gm.get(f"as/{sitting.me}/"))
        sent.append(sitting.sent)
        for_the_gm.append(gm.get("").text)
    assert for_the_gm[1].count("Hush") > for_the_gm[0].count("Hush")
    assert [what for what in sent[0] if sent[0][what] != sent[1][what]] == []


def test_pages_that_are_sent_one_entry_together_each_get_only_their_own_buttons(server, client):
    served = server.demo("shifter")
    table, (first, second, third) = served.table, served.party[:3]
    links = [served.link_for(second), served.link_for(first), served.link_for(third), served.gm_link]
    after = {"after": table.log()[-1].id}
    with ExitStack() as opened:
        streams = [events(opened.enter_context(client(link).stream("GET", "events", params=after))) for link in links]
        for stream in streams:
            next(stream)
        said = playing(table, first).act(ActionRequest("say", {"text": "Watch this"}))
        failed = table.act(ActionRequest("task", {"level": 1, "difficulty": 7}, first, Script(cards=("2H",))))

        def offered(stream, entry, label):
            return label in next(news["entries"][entry.id] for news in stream if entry.id in news["entries"])

        streams = [tee(stream) for stream in streams]
        assert [offered(stream, said, "Undo") for stream, _ in streams] == [False, True, False, True]
        assert [offered(stream, failed, "Lash, and") for _, stream in streams] == [False, True, False, True]
