"""Secrets go only in ephemeral replies, to those who may know them."""

from itertools import count

from elsewhen.table.campaigns import Campaigns
from tests.discord.conftest import Service, lamplighter


def evening(place, monkeypatch, dark, word, oil, whispers):
    """Everything that the channel was sent, and all that Bob was told, on an evening with these secrets."""
    keys = map(str, count())
    monkeypatch.setattr("elsewhen.table.chat.channels.new_key", lambda: next(keys))  # Players' ids come from these.
    campaigns = Campaigns(str(place))
    service = Service(campaigns, monkeypatch)
    try:
        gm, ann, bob = (service.person(key) for key in (1, 2, 3))
        gm("/campaign start", name="Dusk", game="lantern")
        ann("/character upload", sheet=lamplighter("Wren"))
        bob("/character upload", sheet=lamplighter("Tallow"))
        gm("/character upload", sheet=lamplighter("Shade", oil), opponent=True)
        [call] = gm("/lantern venture", dark=dark, hidden=True, call="the cellar").public
        gm("/gm scene", name=word, notes=word)
        gm("/gm note", subject="The mayor", text=word)
        gm("/gm set", path="nerve", value=str(oil), character="Shade")
        for key in range(1, whispers + 1):
            gm("/whisper", key=key, text=word, to="Wren")
            ann("/roll", key=100 + key, expression=f"d20 # {word}", secret=True)
        told = [bob.press(call, "Odds"), asked := bob("/lantern venture", dice_or_cards="3")]
        told.append(done := bob.press(asked.private[0], "Save it"))
        told += [bob.press(done.public[0], "My view"), bob("/sheet", character="Shade")]
        told += [bob(line) for line in ("/party", "/log", "/notes", "/waiting")]
        assert f"The Dark of {dark}" in gm.press(done.public[0], "My view").said
        assert word in gm("/notes").said and word in ann("/log").said
        suggested = [bob.suggestions("/gm reveal", "what"), bob.suggestions("/sheet", "character")]
        return service.stand_in.broadcast, [(m.text, m.buttons) for each in told for m in each.private], suggested
    finally:
        service.close()
        campaigns.close()


def test_campaigns_that_differ_only_in_secrets_give_the_channel_and_a_player_the_same_bytes(tmp_path, monkeypatch):
    one = evening(tmp_path / "one.db", monkeypatch, dark=4, word="Heron", oil=1, whispers=1)
    other = evening(tmp_path / "other.db", monkeypatch, dark=19, word="Cellar rats", oil=3, whispers=3)
    assert one == other
    assert any(b"Light 5" in body for body in one[0])


def test_a_whisper_reaches_its_hearer_once_with_their_next_reply(service, table, gm, ann, bob):
    before = [*service.stand_in.broadcast]
    assert "You were followed" in gm("/whisper", text="You were followed", to="Wren").said
    assert "followed" not in bob("/waiting").said
    assert "You were followed" in ann("/whisper", text="By whom?").said
    assert "followed" not in ann("/party").said
    assert "By whom?" in gm("/waiting").said
    assert service.stand_in.broadcast == before


def test_a_secret_rolls_question_and_the_gms_odds_stay_off_the_channel(service, table, gm, ann):
    before = [*service.stand_in.broadcast]
    [question] = ann("/lantern venture", secret=True, dice_or_cards="6").private
    assert "gives way" in ann.press(question, "Save it").said
    assert "Chance of success" in gm("/lantern venture", who="Tallow", dark=5, odds=True).said
    assert service.stand_in.broadcast == before
