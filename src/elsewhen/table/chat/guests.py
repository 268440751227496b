"""Rolls in a chat channel that has no campaign. Only a waiting question is stored, until its roller answers it."""

from elsewhen.campaign.db import channels as stored
from elsewhen.campaign.records import Entry, Prompt
from elsewhen.chance.live import Script
from elsewhen.engine.game import find_game
from elsewhen.refusal import Refusal
from elsewhen.table.campaigns import Campaigns
from elsewhen.table.requests.request import ActionRequest
from elsewhen.table.standalone import StandaloneTable


class GuestRoller:
    def __init__(self, campaigns: Campaigns, person: str) -> None:
        self._database, self._now, self._person = campaigns._storage.store.database, campaigns._storage.now, person

    def act(self, table: StandaloneTable, request: ActionRequest) -> Entry | Prompt:
        report = table.act(request)
        if isinstance(report, Prompt):
            with self._database.transaction(write=True) as connection:
                stored.keep_question(
                    connection, stored.GuestQuestion(self._person, table.game.name, report), self._now()
                )
        return report

    def question(self, key: str) -> Prompt:
        return self._asked(key).prompt

    def answer(self, prompt: Prompt, reply: Script) -> Entry | Prompt:
        """Of two answers to the same turn, one counts and the other is refused."""
        asked = self._asked(prompt.id)
        report = StandaloneTable(find_game(asked.game)).answer(prompt, reply)
        with self._database.transaction(write=True) as connection:
            now = stored.question(connection, prompt.id)
            if now is None or now.prompt.turn != prompt.turn:
                raise Refusal("That question has been answered already.")
            stored.forget_question(connection, prompt.id)
            if isinstance(report, Prompt):
                stored.keep_question(connection, stored.GuestQuestion(self._person, asked.game, report), self._now())
        return report

    def _asked(self, key: str) -> stored.GuestQuestion:
        with self._database.transaction() as connection:
            asked = stored.question(connection, key)
        if asked is None:
            raise Refusal("That question is no longer open.")
        if asked.person != self._person:
            raise Refusal("That question is for someone else.")
        return asked
