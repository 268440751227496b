"""The notebook on Discord."""

from io import BytesIO

import pytest
from PIL import Image

LETTER = "Come to the **mill**, @everyone.\n\n> [!secret]\n> It is a trap.\n\n![[seal.png]]"


@pytest.fixture
def letter(table):
    picture = BytesIO()
    Image.new("RGB", (8, 8), "red").save(picture, "PNG")
    table.pages.add_picture(picture.getvalue(), "seal.png")
    return table.pages.create("The letter", LETTER).id


def test_a_hidden_page_is_not_suggested_found_or_read(letter, gm, ann):
    assert gm("/page", title="the letter").said.split().count("⟦secret:") == 1
    assert "It is a trap" in gm("/page", title="the letter").said.partition("⟦secret:")[2]
    assert "The letter" in gm.suggestions("/page", "title", "let")
    assert ann.suggestions("/page", "title", "let") == {}
    for words in ("The letter", "mill", "seal.png"):
        assert "No page that you may read" in ann("/page", title=words).said


def test_a_shared_page_is_read_and_searched_in_private_without_its_secrets(table, letter, ann):
    table.pages.share(letter)
    found = ann("/page", title="mill")
    read = ann.press(found.private[0], "The letter")
    assert r"Come to the mill, \@everyone." in read.said and "trap" not in found.said + read.said
    assert not (found.public or read.public)
    assert "No page" in ann("/page", title="trap", search=True).said


def test_the_gm_posts_a_handout_with_its_picture_as_everyone_may_read_it(service, letter, gm, ann):
    posted = gm("/page", title="The letter", post=True)
    assert "Come to the mill" in posted.shown and not any(b"trap" in body for body in service.stand_in.broadcast)
    assert Image.open(BytesIO(posted.public[-1].body["files"]["picture.webp"])).size == (8, 8)
    refused = ann("/page", title="The letter", post=True)
    assert "Only the GM" in refused.said and not refused.public


def test_a_picture_shown_from_the_page_reaches_the_channel(service, table, letter):
    table.pages.show(table.pages.find("seal.png").id)
    assert [*service.channel()[-1].body["files"]] == ["picture.webp"]
