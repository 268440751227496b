"""Rolls by passers-by, in a channel with no campaign. Only a question is kept, until its roller answers it."""

from elsewhen.campaign.db import channels as stored
from elsewhen.campaign.records import Entry, Prompt
from elsewhen.chance.live import Script
from elsewhen.engine.game import find_game
from elsewhen.refusal import Refusal
from elsewhen.table.campaigns import Campaigns
from elsewhen.table.standalone import StandaloneTable
from elsewhen.table.turns.request import ActionRequest


class GuestRoller:
    def __init__(self, campaigns: Campaigns, person: str) -> None:
        self._database, self._now, self._person = campaigns.store.database, campaigns.now, person

    def act(self, loose: StandaloneTable, request: ActionRequest) -> Entry | Prompt:
        told = loose.act(request)
        if isinstance(told, Prompt):
            with self._database.transaction(write=True) as connection:
                stored.keep_question(connection, stored.Asked(self._person, loose.game.name, told), self._now())
        return told

    def question(self, key: str) -> Prompt:
        return self._asked(key).prompt

    def answer(self, prompt: Prompt, reply: Script) -> Entry | Prompt:
        """Of two answers to the same turn, one counts and the other is refused."""
        asked = self._asked(prompt.id)
        told = StandaloneTable(find_game(asked.game)).answer(prompt, reply)
        with self._database.transaction(write=True) as connection:
            now = stored.question(connection, prompt.id)
            if now is None or now.prompt.turn != prompt.turn:
                raise Refusal("That question has been answered already.")
            stored.forget_question(connection, prompt.id)
            if isinstance(told, Prompt):
                stored.keep_question(connection, stored.Asked(self._person, asked.game, told), self._now())
        return told

    def _asked(self, key: str) -> stored.Asked:
        with self._database.transaction() as connection:
            asked = stored.question(connection, key)
        if asked is None:
            raise Refusal("That question is no longer open.")
        if asked.person != self._person:
            raise Refusal("That question is for someone else.")
        return asked
