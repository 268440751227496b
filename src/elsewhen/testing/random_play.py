"""Seeded random play of a game's demo, which reaches every action by its buttons and its form."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from elsewhen.campaign.records import Entry, Prompt
from elsewhen.chance.live import Script
from elsewhen.engine import Action, Button, Refusal, Study
from elsewhen.engine.game import AnyGame
from elsewhen.table.campaigns import Campaigns
from elsewhen.table.forms.action_form import action_form
from elsewhen.table.forms.fields import FormField
from elsewhen.table.requests.request import ActionRequest
from elsewhen.table.session import Session

MOST_ANSWERS = 100


@contextmanager
def demo(game: AnyGame) -> Iterator[tuple[Session, dict[str, Session]]]:
    """The GM's session at a new demo, and each player's by their character's id."""
    with TemporaryDirectory() as folder, closing(Campaigns(str(Path(folder, "demo.db")), now=str)) as campaigns:
        gm = campaigns.start_demo(game)
        keys = {who: gm.people.link(gm.people.player_for(who).id) for who in gm.view().play.party}
        yield gm, {who: session for who, key in keys.items() if (session := campaigns.enter(key))}


class RandomPlay:
    def __init__(self, gm: Session, seed: int) -> None:
        self._gm, self.random = gm, Random(seed)

    def actions(self, rounds: int) -> Iterator[type[Action]]:
        """Every action that changes something, in a new order each round."""
        every = [action for action in self._gm.view().actions if not issubclass(action, Study)]
        for _ in range(rounds):
            yield from self.random.sample(every, len(every))

    def requests(self, action: type[Action], tries: int = 6) -> Iterator[ActionRequest]:
        """Ways to do an action now: a follow-up or a button, if there is one, with the rest of its form filled in."""
        view, random = self._gm.view(), self.random
        play, name = view.play, action.command()
        for _ in range(tries):
            who = random.choice([*play.party]) if play.party and action.role != "gm" else None
            panels = [*play.game.world_panels(play), *(play.game.sheet_panels(play.acting(who)) if who else ())]
            buttons = (item for panel in panels for item in panel.items if isinstance(item, Button))
            starts = [ActionRequest(name, each.values, each.who or who) for each in buttons if each.action is action]
            starts += [view.follow_up_request(key) for key, part in view.follow_ups.items() if part.action == name]
            start = random.choice([*starts, ActionRequest(name, who=who)])
            with suppress(Refusal):
                form = action_form(view, start)
                values = {**start.values, **form.request.values}
                for field in form.fields:
                    needed = field.required and not field.from_sheet
                    if field.name not in values and (needed or random.random() < (0.1 if field.folded else 0.5)):
                        values[field.name] = self._value(field)
                script = Script(seed=random.randrange(10**6))
                yield ActionRequest(name, values, form.request.who, script, wait=True, follow_up=start.follow_up)

    def do(self, action: type[Action]) -> Entry | None:
        """Do an action to its end, if any of a few tries is accepted."""
        for request in self.requests(action):
            with suppress(Refusal):
                return self.finish(self._gm.act(request))
            for prompt in self._gm.view().prompts:
                if prompt.action == request.action and prompt.who == request.who:
                    self._gm.drop(prompt.id)
        return None

    def finish(self, report: Entry | Prompt) -> Entry:
        """Answer each question at random, and throw whatever dice are wanted."""
        for _ in range(MOST_ANSWERS):
            if isinstance(report, Entry):
                return report
            report = self._gm.answer(report, self.reply(report))
        raise AssertionError(f"{report.action} never stops asking")

    def reply(self, prompt: Prompt) -> Script:
        if prompt.wants == "choose":
            return Script(answers=(self.random.choice([*prompt.question.answers]),))
        return Script(dice=(self.random.randint(1, prompt.sides),)) if prompt.sides else Script()

    def _value(self, field: FormField) -> str:
        random = self.random
        if field.kind == "flag":
            return random.choice(["yes", "no"])
        if field.kind in ("number", "numbers"):
            return str(min(field.high, max(field.low, random.randint(0, 6))))
        picked = random.choice([*field.choices]) if field.choices else f"Thing {random.randrange(1000)}"
        return f"{picked} 1" if field.kind == "levels" else picked
