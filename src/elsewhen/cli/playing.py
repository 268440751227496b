"""A campaign's characters, log and waiting questions."""

import sys
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from elsewhen.cli import options
from elsewhen.cli.asking import show_question, show_report
from elsewhen.cli.options import examples
from elsewhen.cli.output import complain, print_json, report_json, say, show_panels, show_parts, title
from elsewhen.table import Button, Refusal, View, carried_panel, find, game_names, marks, stage_panels, time_of

LOG_LINES = 30


@click.command(epilog=examples("add bill.rtf", 'add rival.txt --opponent --scene "The docks"'))
@click.argument("sheet", type=options.FILE)
@click.option("--name", metavar="NAME", help="Call the character something else.")
@click.option("--opponent", is_flag=True, help="Keep the sheet on the GM's side.")
@click.option("--scene", metavar="NAME", help="The prepared scene that the opponent waits in.")
@click.option("--accept", is_flag=True, help="Take the sheet even if it breaks the rules.")
@options.campaign
@options.as_json
def add(
    sheet: Path, name: str | None, opponent: bool, scene: str | None, accept: bool, campaign: str | None, as_json: bool
) -> None:
    """Bring a character into a campaign from a sheet."""
    from elsewhen.cli.sheets import show_problems

    session = options.session(campaign)
    play = session.view().play
    read = options.sheet(sheet, play)
    if options.may_ask(as_json):
        from elsewhen.cli.builder import complete

        read = complete(read, play.rulings)
    show_problems(() if as_json else read.problems)
    if not (read.valid or accept or opponent or scene):
        if as_json:
            print_json(read.as_json())
        complain(f"{sheet.name} breaks the rules, so nobody was added; mend it, or give --accept to take it as it is.")
        raise SystemExit(1)
    character = replace(read.character, name=name or read.character.name)
    entry = session.add(character, opponent=opponent, scene=scene, waived=not read.valid)
    if as_json:
        print_json(report_json(entry) | read.as_json())
    else:
        show_parts(entry.parts)


@click.command(epilog=examples("take Bill bill.pdf"))
@click.argument("character")
@click.argument("file", type=options.FILE)
@click.option("--paper", default="a4", metavar="a4|letter", help="The size of a PDF.")
@options.campaign
@options.force
@options.as_json
def take(character: str, file: Path, paper: str, campaign: str | None, force: bool, as_json: bool) -> None:
    """Take a copy of a character out as a sheet. The format follows the file's ending."""
    from elsewhen.table import format_of, write_sheet

    view = options.session(campaign).view()
    play, sheet = view.play, view.play[view.find_character(character)]
    document = write_sheet(play.game, sheet, format_of(file.name), play.pack, paper=paper)
    options.write_file(file, document.content, force=force, ask=options.may_ask(as_json))
    text = "\n".join([*(note.message for note in document.notes), f"Wrote {sheet.name} to {file}."])
    print_json({"file": str(file), "text": text}) if as_json else say(text)


@click.command(epilog=examples("show", "show Bill --as Mrrow"))
@click.argument("character", required=False)
@options.campaign
@options.viewer
@options.after
@options.as_json
def show(character: str | None, campaign: str | None, viewer: str | None, after: str | None, as_json: bool) -> None:
    """Show how a campaign stands, or one character's sheet."""
    session = options.session(campaign, viewer, after)
    view = session.view()
    sheets = {sheet["id"]: sheet for sheet in view.sheets()}
    if character:
        who = find(character, {who: sheet["name"] for who, sheet in sheets.items()}, "sheet for", partly=True)
        sheets = {who: sheets[who]}
    installed = view.campaign.game in game_names()
    if as_json:
        rest = view.surroundings() | session.pages.notes_and_scenes() if installed else {}
        waiting = [*map(report_json, view.prompts)]
        print_json({"game": view.campaign.game, "characters": [*sheets.values()], "questions": waiting} | rest)
    elif not installed:
        say(f"{view.campaign.game} is not installed, so here are the sheets as they are stored.")
        for sheet in sheets.values():
            say("".join(f"\n{key}: {value}" for key, value in sheet.items()))
    elif character:
        _show_character(view, who)
        show_panels((*view.play.game.sheet_panels(view.play.acting(who)), carried_panel(view.play, who)))
    else:
        _show_campaign(view, **session.pages.notes_and_scenes())


def _show_character(view: View, who: str) -> None:
    play = view.play
    known = play.gm or not play.veiled(who)
    glance = map(str, play.game.glance(play.acting(who))) if known else ()
    say("  " + " · ".join(filter(None, (play[who].name, play.condition(who), *glance))))


def _show_campaign(view: View, notes: dict[str, dict[str, Any]], scenes: dict[str, dict[str, Any]]) -> None:
    play, state = view.play, view.play.state
    evening = f"evening {state.evening}" if state.playing else "between evenings"
    say(f"{view.campaign.name} · {play.game.title} · {evening} · {time_of(state.clock)}", bold=True)
    for heading, cast in (("Party", play.party), ("Opponents", play.on_stage.keys() - play.party.keys())):
        if cast:
            say(f"\n{heading}", bold=True)
        for who in (who for who in state.characters if who in cast):
            _show_character(view, who)
    panels = (*stage_panels(play), *play.game.world_panels(play))
    show_panels(panel for panel in panels if not all(isinstance(item, Button) for item in panel.items))
    for key, scene in scenes.items():
        say(f"\nScene: {scene['name']}{'' if scene['revealed'] else ' (hidden)'}", bold=True)
        waiting = [m.sheet.name for m in state.characters.values() if m.scene == key and not scene["revealed"]]
        say("\n".join(filter(None, (scene["text"], scene["notes"] and f"Notes: {scene['notes']}", ", ".join(waiting)))))
    for note in notes.values():
        say(f"\nNote: {note['title']}{' (secret)' if note['secret'] else ''}", bold=True)
        say(note["text"])
    for call in view.calls:
        say(f"\nOpen call on {call.name}: {call.description}")
    for prompt in view.prompts:
        say(f"\nWaiting: {title(prompt) or prompt.action}. {prompt.question.text}")


@click.command(epilog=examples("log --last 10", "log --as Bill --markdown > chronicle.md"))
@click.option("--last", type=click.IntRange(1), metavar="N", help=f"How many entries; {LOG_LINES} on a terminal.")
@click.option("--markdown", is_flag=True, help="Print it as a chronicle in Markdown.")
@options.campaign
@options.viewer
@options.as_json
def log(last: int | None, markdown: bool, campaign: str | None, viewer: str | None, as_json: bool) -> None:
    """Show the log, oldest first."""
    session = options.session(campaign, viewer)
    most = last or (LOG_LINES if sys.stdout.isatty() and not (markdown or as_json) else None)
    if as_json:
        print_json({"entries": [*map(report_json, session.log(most=most))]})
    elif markdown:
        say(session.chronicle(most).rstrip())
    else:
        for entry in session.log(most=most):
            number, noted = f"#{entry.number} " if entry.number else "", ", ".join(marks(entry))
            heading = " · ".join(filter(None, (entry.name, entry.heading)))
            say(f"{number}{heading}{f' ({noted})' if noted else ''}", bold=True, strikethrough=entry.undone)
            show_parts(entry.parts, "  ")


@click.command(epilog=examples("answer", "answer exploit --who Vesper"))
@click.argument("choose", nargs=-1, metavar="[ANSWER]...")
@click.option("--who", metavar="CHARACTER", help="Whose question, where several wait.")
@click.option("--say", "said", default="", metavar="TEXT", help="Describe the answer, such as a Clutch or a stunt.")
@click.option("--drop", is_flag=True, help="Give the action up instead.")
@click.option("--wait", is_flag=True, help="Leave the next question open too.")
@options.dice
@options.cards
@options.campaign
@options.as_json
def answer(
    choose: tuple[str, ...],
    who: str | None,
    said: str,
    drop: bool,
    wait: bool,
    dice: tuple[str, ...],
    cards: tuple[str, ...],
    campaign: str | None,
    as_json: bool,
) -> None:
    """Show a question that waits, or answer it for anyone."""
    session = options.session(campaign)
    view = session.view()
    whose = view.find_character(who) if who else None
    prompts = [prompt for prompt in view.prompts if whose is None or whose in (prompt.who, prompt.owner)]
    if not prompts:
        raise Refusal("No question is waiting.")
    asking = options.may_ask(as_json) and not wait
    if not whose and len({prompt.who for prompt in prompts}) > 1 and all(prompt.who for prompt in prompts):
        for prompt in () if as_json else prompts:
            say(title(prompt))
            show_question(prompt)
        raise Refusal(f"{len(prompts)} questions are waiting; say whose with --who.")
    report = min(prompts, key=lambda prompt: prompt.who is not None)
    if drop:
        show_report(session.drop(report.id), None, as_json)
    elif choose or dice or cards:
        going_on = session.answer(report, options.script(dice, cards, choose), wait=asking or wait, said=said)
        show_report(going_on, session.answer if asking else None, as_json)
    elif said:
        raise Refusal("--say describes an answer; give the answer too.")
    else:
        show_report(report, session.answer if asking else None, as_json)


@click.command(epilog=examples("undo", "undo 12"))
@click.argument("entry", required=False)
@options.campaign
@options.as_json
def undo(entry: str | None, campaign: str | None, as_json: bool) -> None:
    """Undo the latest entry, or the one with that number in the log."""
    show_report(options.session(campaign).undo(entry), None, as_json)


@click.command(epilog=examples("redo", "redo 12"))
@click.argument("entry", required=False)
@options.campaign
@options.as_json
def redo(entry: str | None, campaign: str | None, as_json: bool) -> None:
    """Bring back the entry that was undone last, or the one with that number."""
    show_report(options.session(campaign).redo(entry), None, as_json)
