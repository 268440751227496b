import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elsewhen.campaign.records import Prompt
from elsewhen.chance import Question
from elsewhen.discord.render.entries import question_message
from elsewhen.discord.render.messages import cut, escaped, paginate, text_lines
from tests.discord.limits import size


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("**Wren** _the_ ~~bold~~", r"\*\*Wren\*\* \_the\_ \~\~bold\~\~"),
        ("[a](b) ||c|| [d](e)", r"\[a\](b) \|\|c\|\| \[d\](e)"),
        ("<@1> @everyone `x`", r"\<\@1\> \@everyone \`x\`"),
        ("# Loud\n-# quiet\n1. first\n> quoted", "\\# Loud\n\\-# quiet\n1\\. first\n\\> quoted"),
        ("2d6 - 1 = 3.5", "2d6 - 1 = 3.5"),
    ],
)
def test_what_people_write_stays_text(text, sent):
    assert escaped(text) == sent


@given(st.text("*\\😀a \n", max_size=12), st.integers(1, 1000))
def test_long_text_fits_its_pages_and_loses_nothing(phrase, times):
    text = f"a{phrase * times}"
    messages = paginate(text_lines(text))
    assert all(size(message.text) <= 4096 for message in messages)
    read = "".join(re.sub(r"\\(.)", r"\1", message.text) for message in messages)
    assert "".join(read.split()) == "".join(text.split())


def test_a_name_cannot_reverse_the_text_after_it():
    assert escaped("Wren\u202e") == cut("Wren\u202e", 80) == "Wren"


def test_a_question_shows_what_tells_its_answers_apart():
    question = Question("Foul?", {"keep": "Keep", "fail": "Fail instead"}, stakes="A complication")
    asked = {"wants": "choose", "question": question, "owner": "gm", "details": {"keep": "Snags 2"}}
    text = question_message(Prompt(id="1", by="gm", name="GM", action="act", **asked)).text
    assert "Keep: Snags 2" in text
    assert "*A complication*" in text


def test_a_label_is_not_cut_through_a_letter():
    assert cut("😀" * 50, 6) == "😀😀…"


def test_answers_beyond_the_buttons_are_listed_to_be_typed():
    question = Question("Which door?", {f"door-{n}": f"Door {n}" for n in range(40)})
    prompt = Prompt(id="1", by="gm", name="GM", action="open", wants="choose", question=question, owner="gm")
    message = question_message(prompt, may_drop=True)
    labels = [button.label for button in message.buttons]
    assert len(labels) == 25 and labels[-3:] == ["Door 22", "Another…", "Drop it"]
    assert "Door 23," in message.text and "Door 39" in message.text
