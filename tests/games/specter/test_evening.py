"""The demo, played through real commands, and its screens."""

import jinja2
import pytest

from elsewhen.engine import Button, Picture
from elsewhen.games.specter import GAME
from elsewhen.games.specter.actions.contracts import Use

EVENING = [
    ("new Lighthouse --game specter --demo", "Started"),
    ("specter act --verb move --risky --call --about 'Cross to the dock'", "Cross to the dock"),
    ("decline --who Tamsin", "backs out"),
    ("specter act --who Kesh --dice 2,7 --choose exploit", "Success at step III"),
    ("specter raise --who Kesh", "III to IV"),
    ("specter act --who Oru --dice 3,5", "Disaster"),
    ("specter hurt --target Oru --harm 3", "Harm 0 → 3"),
    ("specter act --who Ilse --boost-block 1 --dice 4", "Boosts 2 → 1"),
    ("specter act --who Oru --verb coax --target 'Customs Drone' --difficulty 5 --dice 4,6", "Got By"),
    ("specter use --who Oru 'Hearth Core'", "Harm 3 → 2"),
    ("reveal 'The Lamp Room'", "size of an apple"),
    ("specter use --who Ilse 'Empyrean Turbine' --verb run --goal 'Relight the lamp'", "d10 on RUN"),
    ("specter act --who Ilse --verb run --difficulty 7 --dice 1", "Failure"),
    ("specter blossom --who Ilse", "Drain 1 → 0"),
    ("specter act --who Ilse --verb run --difficulty 7 --dice 8 --choose stand,pay", "step C"),
    ("specter done --who Ilse", "Empyrean Turbine ends"),
    ("undo", "Ilse"),
    ("specter stardive", "charges"),
    ("specter rest --who Oru --dice 4", "20 minutes"),
    ("end", "carries over"),
    ("begin", "Trouble from a second try at RUN"),
]


def test_an_evening_at_the_lighthouse(cli):
    for command, says in EVENING:
        assert says in cli.text(command), command
    ilse, oru, *_ = cli("show")["characters"]
    assert (ilse["drain"], ilse["harm"], ilse["clutches"], ilse["charged"]) == (0, 1, 1, True)
    assert (oru["harm"], oru["points"]) == (1, {"hearth-core": 3})


def test_the_demo_has_four_humans_and_no_sink_blocks(campaigns):
    play = campaigns.start_demo(GAME).view().play
    assert (len(play.party), play.rulings.sink_blocks) == (4, "off")


def test_a_player_is_offered_what_they_can_do_now_and_nothing_of_the_gms(evening):
    e = evening(heritage="asterian", contracts=["open-gate"])

    def offered():
        play = e.player.view().play
        items = [item for panel in (*GAME.sheet_panels(play), *GAME.world_panels(play)) for item in panel.items]
        return {item.action.command() for item in items if isinstance(item, Button)}

    e.do("snag", target="Ada")
    assert offered() == {"act", "goal", "use", "rest", "shadow"}
    e.do("stardive")
    e.ada_does("rest")
    e.ada_does("use", ability="Open Gate")
    e.ada_does("act", 6, verb="link", goal="Get in")
    assert offered() == {"act", "goal", "shadow", "power", "raise", "done", "blossom"}
    e.do("hurt", target="Ada", harm=11)
    assert offered() == set()


def test_the_pictures_mark_the_die_the_step_and_the_sinks(evening):
    e = evening(talents=["move"], harm=2, drain_dots=9, fires=1)
    e.ada_does("act", 8, verb="move")
    pictures = jinja2.Environment(
        loader=jinja2.FileSystemLoader(GAME.folder / "pictures"), autoescape=True, undefined=jinja2.StrictUndefined
    )
    items = [item for panel in GAME.sheet_panels(e.play.acting(e.ada)) for item in panel.items]
    arrow, sinks = (pictures.get_template(i.template).render(i.context) for i in items if isinstance(i, Picture))
    die, step = (marked.partition("</text>")[0].rpartition(">")[2] for marked in arrow.split("marked")[1:])
    assert (die, step) == ("d8", "II")
    assert [sinks.count(f'class="{dot}"') for dot in ("full", "empty", "burnt")] == [2, 17, 1]
    assert "Block 2 on physical verbs" in sinks


def test_a_sheet_names_the_contexts_in_which_a_human_does_better(evening):
    play = evening(qualities=["ant-manners", "tomb-etiquette", "telescope-eyes"]).player.view().play
    said = [str(item) for panel in GAME.sheet_panels(play) for item in panel.items]
    assert "Context: You do better against anything Machine or Ancient." in said


@pytest.mark.parametrize(
    ("contract", "asked"),
    [("star-wings", []), ("empyrean-turbine", ["verb"]), ("keystone-lattice", ["verb", "target"])],
)
def test_using_a_contract_asks_only_for_what_its_owner_can_choose(evening, contract, asked):
    play = evening(contracts=[contract]).player.view().play
    assert [name for name in ("verb", "target") if Use.parameters()[name].field.options(play)] == asked
