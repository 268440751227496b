"""Some sixty skills as buttons that suit a phone: the best first, then Shifting, and the families folded."""

from collections.abc import Iterator

from msgspec.structs import replace

from elsewhen.engine import Button, Fact, Panel, listing
from elsewhen.games.shifter.actions.lashing import Lash
from elsewhen.games.shifter.actions.link import Think, Unlink
from elsewhen.games.shifter.actions.rolls import Link, Task
from elsewhen.games.shifter.actions.shifting import Focus, Shift
from elsewhen.games.shifter.actions.travel import Host
from elsewhen.games.shifter.rules import tasks, team
from elsewhen.games.shifter.rules.mechanics import MOST_FOCUS, performance
from elsewhen.games.shifter.rules.stakes import stakes_of
from elsewhen.games.shifter.rules.tree import FOCUSING, LASHING, SHIFTING, TELEPATHY
from elsewhen.games.shifter.rules.world import Play

MOST_BEST = 6


class SkillPanels:
    def __init__(self, play: Play) -> None:
        self.play, self.tree = play, play.pack.tree
        self.levels = self.tree.levels(play.actor.skills)
        self.two_cards = {node for top in team.covered(play) for node in self.tree.under(top)}
        self.last_task = play.world.last_task(play.actor_id, "gm")

    def panels(self) -> Iterator[Panel]:
        yield Panel("Best skills", [*self._best(), Button("Another skill", Task)], rule="tasks")
        yield Panel("Shifting and the team", [*self._teamwork(), *self._shifting()], rule="shifting")
        for family in sorted(self.tree.families, key=self._strength):
            title = f"{self.tree.name(family)} {self._figure(family)}"
            yield Panel(title, [*self._family(family)], folded=True, rule="skills")

    def _strength(self, node: str) -> tuple[int, bool]:
        return -self.levels[node], node not in self.two_cards

    def _figure(self, node: str, figure: str = "") -> str:
        return f"{figure or self.levels[node]}{' · two cards' * (node in self.two_cards)}"

    def _cost(self, skill: str, difficulty: int) -> str:
        terms = tasks.shifting_terms(self.play, skill, difficulty)
        return str(stakes_of(self.play, replace(terms, focus=0) if skill == LASHING else terms))

    def _button(self, skill: str, text: str, depth: int = 0) -> Button:
        name, figure = self.tree.name(skill), str(self.levels[skill])
        if skill == FOCUSING:
            return Button(name, Focus, {}, figure, text, depth)
        if skill == LASHING and self.last_task:
            return Button(name, Lash, {"task": self.last_task}, figure, text, depth)
        return Button(name, Shift if self.tree.is_shifting(skill) else Task, {"skill": skill}, figure, text, depth)

    def _best(self) -> list[Button]:
        """The skills that were singled out for training, and then the best of those that were only inherited."""
        tree, levels, bought = self.tree, self.levels, self.play.actor.skills
        skills = [
            node for node in tree.depth if levels[node] and not tree.children[node] and not tree.is_shifting(node)
        ]
        skills.sort(key=lambda node: (node not in bought or levels[node] < 2, self._strength(node)))
        best = sorted(skills[:MOST_BEST], key=self._strength)
        return [self._button(node, self._figure(node, performance(levels[node]))) for node in best]

    def _shifting(self) -> Iterator[Button]:
        lashing, focusing = (str(self.levels[team.shifting_skill(self.play, skill)]) for skill in (LASHING, FOCUSING))
        if self.last_task:
            moment = self.play.world.moments[self.last_task]
            again = f"Draw {moment.terms.skill or 'your last Task'} again."
            cost = (
                "Both draws stake Stability" if moment.terms.kind == "shifting" else self._cost(LASHING, moment.lashes)
            )
            yield Button("Lash", Lash, {"task": self.last_task}, lashing, f"{again} {cost}.")
        yield Button("Focus", Focus, detail=focusing, text=f"Add up to {MOST_FOCUS} to your next Task")
        yield Button(
            "Shift", Shift, detail=str(self.levels[SHIFTING]), text="Any Shifting skill, paid for in Stability"
        )

    def _teamwork(self) -> Iterator[Button]:
        who, world = self.play.actor_id, self.play.world
        if who not in self.play.party:
            return
        if team.in_link(self.play):
            yield Button("Think to the team", Think)
            if world.link == who:
                yield Button("Drop the link", Unlink)
        elif not team.link_holder(self.play) and self.levels.get(TELEPATHY):
            yield Button("Link the team", Link, detail=str(self.levels[TELEPATHY]), text="Telepathy, at Difficulty 2")
        if team.can_have_host(self.play) and who not in world.hosts:
            yield Button("Take a host body", Host)

    def _family(self, family: str) -> Iterator[Button | Fact]:
        tree, nodes = self.tree, self.tree.under(family)
        for node in nodes[1:] or nodes:
            depth = max(tree.depth[node] - 1, 0)
            if tree.children[node] or (node == LASHING and not self.last_task):
                yield Fact(tree.name(node), self._figure(node), depth=depth)
            else:
                yield self._button(node, tree.skills[node].text, depth)
            yield from self._samples(node, depth + 1)
        yield Fact("Source", listing(sorted({tree.skills[node].source for node in nodes}), "and"))

    def _samples(self, skill: str, depth: int) -> Iterator[Button | Fact]:
        for sample, difficulty in sorted(self.tree.skills[skill].samples.items(), key=lambda sample: sample[1]):
            if skill in (FOCUSING, LASHING) or not self.tree.is_shifting(skill):
                yield Fact(sample, f"Difficulty {difficulty}", depth=depth)
            else:
                yield Button(
                    sample,
                    Shift,
                    {"skill": skill, "difficulty": str(difficulty)},
                    f"at {-difficulty}",
                    self._cost(skill, difficulty),
                    depth,
                )
