import random

import pytest

from elsewhen.notebook import tree
from elsewhen.notebook.filtering import AUTHOR, Reader, clean, passages_of, visible_text, with_revealed
from elsewhen.notebook.plain import plain_text
from elsewhen.refusal import Refusal

ANN, BOB = Reader(frozenset(["ann"])), Reader(frozenset(["bob"]))

SECRETS = [
    "> [!secret]\n> BUTLER",
    "> [!secret] BUTLER",
    ">[!SECRET]- BUTLER\n>BUTLER",
    "> [! secret ]\n> BUTLER",
    "> [!secret\n> BUTLER",
    "> [!secret BUTLER",
    "> ![secret]\n> BUTLER",
    "> [secret] BUTLER",
    "> \\[!secret\\]\n> BUTLER",
    "[!secret]\nBUTLER",
    "> BUTLER [!secret]\n> BUTLER",
    "> [!secret]\n> BUTLER\nBUTLER, lazily\n> BUTLER",
    "> [!secret]\n- BUTLER\n- BUTLER",
    "> [!secret]\n> BUTLER\n>\n> # BUTLER\n> ```\n> BUTLER\n>\n> ```",
    "> [!secret]\n> BUTLER\n> [!note]\n> BUTLER",
    "> [!secret]\n> > [!secret|revealed]\n> > BUTLER",
    "> [!secret]\n> 100%% BUTLER",
    "> [!secret|revealed to bob]\n> BUTLER",
    "> [!secret|revealed to ]\n> BUTLER",
    "> [!secret|revealed\n> BUTLER",
    "> [!secret|revealed] [!secret] BUTLER",
    "> [!timeline] BUTLER\n> BUTLER",
    "> [!timeline]\n> BUTLER",
    "- > [!secret]\n  > BUTLER\n  BUTLER",
    "1. [!secret] BUTLER\n   - BUTLER",
    "> > [!secret]\n> > BUTLER\n> BUTLER",
    "\t> [!secret]\n\t> BUTLER",
    "\u00a0> [!secret]\n> BUTLER\n\u00a0\nBUTLER",
    "%% BUTLER %%",
    "%%\nBUTLER\n\n# BUTLER\n```\n%%",
    "%% BUTLER\n> [!secret|revealed]\n> BUTLER %%\n> BUTLER",
    "%%\n> [!secret]\n> BUTLER\n%%",
    "> [!secret]\n> [door]: https://example.org/BUTLER\n> [^1]: BUTLER",
    "[^2]: BUTLER\n    BUTLER",
    "[unused]: https://example.org/BUTLER",
]


@pytest.mark.parametrize("secret", SECRETS)
def test_a_player_gets_the_page_as_if_its_secret_had_never_been_written(secret):
    assert visible_text(f"A [door].[^1]\n\n{secret}\n\nAfter.\n", ANN) == "A [door].[^1]\n\nAfter.\n"


@pytest.mark.parametrize("secret", SECRETS[:-3])
def test_the_author_sees_a_secret_only_inside_something_that_marks_it(secret):
    def unmarked(node):
        return "" if node.passage or node.kind == "comment" else node.text + "".join(map(unmarked, node.children))

    page = tree.read(f"Before.\n\n{secret}\n\nAfter.", AUTHOR)
    assert "BUTLER" in plain_text(page)
    if secret != "\t> [!secret]\n\t> BUTLER" and "%%\n> BUTLER" not in secret:  # these two are shown as they were typed
        assert "BUTLER" not in unmarked(page)


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("A %%x%% B %%y%%.", "A B."),
        ("`call: a --b 9 --hidden`, `call: a --b 3`", ", `call: a --b 3`"),
        ("A %% never closed\n\nB", "A"),
        ("- one\n- %%two%%\n- three", "- one\n- three"),
        ("- one\n  > [!secret]\n  > x\n- two", "- one\n- two"),
        ("> said\n> [!secret]\n> x", "> said"),
        ("> a\n>\n> > [!secret]\n> > x\n>\n> b", "> a\n>\n> b"),
        ("> [!secret]\n> x\n## Next", "## Next"),
        ("Type `%%` or `[!secret]` so.", "Type `%%` or `[!secret]` so."),
        ("it`s %% x ` y %% fine", "it`s fine"),
        ("```\n%% code\n```\nA", "```\n%% code\n```\nA"),
        ("```\nopen\n\n%% x %%\n\n> [!secret] y\n\nA", "```\nopen\n\nA"),
        ("```\nopen\n%% x %%\n```js\ncode\n```", "```\nopen\n```js\ncode\n```"),
        ("---\nkiller: x\n---\nA", "A"),
        ("---\nkiller: [x\n\n---\n\nA", "A"),
        ("---\nkiller: x\nmotive: y\n\nA", "A"),
        ("A[^1] [b]\n\n[^1]: Note.\n\n[b]: https://b.example", "A[^1] [b]\n\n[^1]: Note.\n\n[b]: https://b.example"),
    ],
)
def test_only_the_secret_is_taken_out(text, seen):
    assert visible_text(text, ANN) == seen
    assert visible_text(text, AUTHOR) == text


def test_a_revealed_passage_does_not_say_who_else_knows_it():
    text = with_revealed("A\n\n> [!secret] Key\n> Under the mat %%no%%\n\n> [!secret] Other", 0, ("ann", "cy"))
    assert visible_text(text, ANN) == "A\n\n> [!revealed] Key\n> Under the mat\n"
    assert visible_text(text, BOB) == "A\n"
    assert "mat" in visible_text(with_revealed(text, 0, True), BOB)
    assert visible_text(with_revealed(text, 0, False), ANN) == "A\n"
    assert [passage.revealed for passage in passages_of(text)] == [("ann", "cy"), False]


@pytest.mark.parametrize(
    "secret", ["> ![secret]\n> BUTLER", "> [!secret BUTLER", "[!secret]\nBUTLER", "BUTLER [!secret]"]
)
def test_a_malformed_secret_can_be_revealed(secret):
    assert "BUTLER" in plain_text(tree.read(with_revealed(secret, 0, True), ANN))


def test_a_timeline_passage_reads_as_the_reader_knows_that_timeline():
    text = "> [!timeline] The Canals\n> Boats.\n> > [!secret] x\n\nRain."
    seen = {
        how: visible_text(text, Reader(frozenset(["ann"]), {"the-canals": how}))
        for how in ("present", "memory", "collapsed")
    }
    assert seen == {
        "present": "Boats.\n\nRain.",
        "memory": "> [!memory] The Canals\n> Boats.\n\nRain.",
        "collapsed": "> [!collapsed] The Canals\n> Boats.\n\nRain.",
    }
    assert visible_text(text, Reader(frozenset(["ann"]), {"another": "present"})) == "Rain."
    revealed, learner = with_revealed(text, 0, ("ann",)), Reader(frozenset(["ann"]), {}, {"the-canals": "present"})
    assert [visible_text(each, learner) for each in (text, revealed)] == ["Rain.", "Boats.\n\nRain."]
    assert visible_text(revealed, ANN) == "Rain."


PIECES = [
    "word",
    "# h",
    "- i",
    "1. n",
    "> q",
    "```",
    "~~~",
    "`",
    "[[L]]",
    "[r]: /u",
    "[^1]: f",
    "|a|",
    "",
    "---",
    "    x",
]


@pytest.mark.parametrize("seed", range(20))
def test_what_a_player_gets_does_not_depend_on_what_the_secrets_hold(seed):
    def page(shape, filling):
        blocks = ["Start [r][^1]"]
        for _ in range(12):
            kind, lead = shape.choice("ppsc"), shape.choice(["", "", "> ", "  "])
            hidden = [f"{filling.choice(PIECES)} HID" for _ in range(filling.randint(1, 4))]
            if kind == "p":
                blocks.append(shape.choice(["word", "# h", "- a\n- b", "> q", "```\ncode\n```", "a `b` c"]))
            elif kind == "c":
                blocks.append("%%" + "\n".join([*hidden, filling.choice(["", "> [!secret] HID\n"])]) + "%%")
            else:
                hidden += filling.sample(["%%", "[!secret|revealed] HID", "> [!timeline] HID", ""], 2)
                blocks.append(f"{lead}> [!secret]\n" + "\n".join(f"{lead}> {line}" for line in hidden))
        return "\n\n".join(blocks)

    for shape in range(seed * 20, seed * 20 + 20):
        seen = {visible_text(page(random.Random(shape), random.Random(filling)), ANN) for filling in range(5)}
        assert len(seen) == 1
        assert "HID" not in seen.pop()


def test_text_is_stored_with_plain_line_ends_and_within_the_limit():
    assert clean("\ufeffa\r\nb\rc\0") == "a\nb\nc\ufffd"
    with pytest.raises(Refusal, match="500,001 characters"):
        clean("x" * 500_001)
