"""The pictures: the order of a battle, and the timelines with their blips."""

from elsewhen.engine import Picture
from elsewhen.games.continuum.actions.timelines import aftermath
from elsewhen.games.continuum.rules import rounds
from elsewhen.games.continuum.rules.world import DAY, BattleState, Play


def battle_order(play: Play, battle: BattleState) -> Picture:
    waiting, rows = rounds.waiting(play, battle), []
    for who in (who for who in battle.order if who in play.state.characters):
        sheet, known = play[who], play.gm or not play.veiled(who)
        state = play.condition(who) or ("now" if waiting[:1] == [who] else "waiting" if who in waiting else "done")
        left = min(sheet.left("soft"), sheet.left("hard")) if known else None
        rows.append(
            {"name": sheet.name, "initiative": battle.initiative[who][0], "state": state, "party": who in play.party}
            | {"left": left, "health": max(1, sheet.health)}
        )
    text = f"Round {battle.round}: " + ", ".join(f"{row['name']} ({row['initiative']}, {row['state']})" for row in rows)
    return Picture("battle.html", {"round": battle.round, "fighters": rows}, text)


def timelines(play: Play) -> Picture:
    world, rows, words = play.world, [], []
    blips = sorted(world.blips.values(), key=lambda blip: blip.number)
    for key, timeline in sorted(world.timelines.items(), key=lambda pair: -pair[1].number):
        lines = aftermath(timeline, play) if key == world.present else []
        own = [f"{blip.text} ({blip.name}{', secret' * blip.secret})" for blip in blips if blip.timeline == key]
        rows.append({"timeline": timeline, "day": timeline.began // DAY + 1, "lines": lines, "blips": own})
        words += [f"{timeline.name}{' (now)' * (key == world.present)}. {timeline.text}".strip(), *lines]
        words += [f"Blip: {blip}" for blip in own]
    return Picture("timelines.html", {"rows": rows}, "\n".join(words))
