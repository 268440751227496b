import random

import lxml.html
import pytest

from elsewhen.notebook import front_matter, syntax, tree
from elsewhen.notebook.escaping import escape, unescape
from elsewhen.notebook.filtering import AUTHOR, Reader
from elsewhen.notebook.html import Controls
from elsewhen.notebook.links import PageLink, Target, choose
from elsewhen.notebook.plain import plain_text
from elsewhen.notebook.random_tables import draw
from elsewhen.notebook.renaming import retarget
from elsewhen.refusal import Refusal
from tests.notebook.shelf import Shelf, html_of


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("a\nb", "a<br>\nb"),
        ("==a *b*==", "<mark>a <em>b</em></mark>"),
        ("a == b == c", "a == b == c"),
        ("- [x] done", '<li class="task"><input type="checkbox" disabled checked aria-label="Done"><p>done</p>'),
        ("|a|\n|-:|\n|b<br>c|", '<td class="align-right">b<br>\nc</td>'),
        ("> [!Warning]- Mind\n> it", '<details class="callout callout-warning"><summary class="callout-title">Mind<'),
        ("# A b!", '<h2 id="at-a-b">A b!</h2>'),
        ("<script>x</script>", "&lt;script&gt;x&lt;/script&gt;"),
        ("![a cat](https://example.org/c.png)", 'href="https://example.org/c.png">a cat</a>'),
        ("See https://example.org/a_b.", 'href="https://example.org/a_b">https://example.org/a_b</a>.'),
        ("a[^n]\n\n[^n]: b", '<li id="note-1"><p>b</p>'),
        ("#clue, not #1", '<span class="tag">#clue</span>, not #1'),
    ],
)
def test_markup_is_drawn_as_obsidian_draws_it(text, part):
    assert part in html_of(text)


def test_no_text_becomes_a_script_an_attribute_or_a_request(many):
    pieces = [
        '"',
        "<img src=x onerror=a()>",
        "[",
        "](",
        "javascript:a()",
        ")",
        "![",
        "[[",
        "]]",
        "|",
        "> [!",
        "]",
        "\n",
    ]
    pieces += [
        "`dice: ",
        "`",
        "# ",
        "data:text/html,x",
        "//e.example/x.png",
        "' onclick='",
        "==",
        "%%",
        "[^",
        "|-|",
        "^",
    ]
    chance = random.Random(1)
    for _ in range(2 * many):
        page = lxml.html.fragment_fromstring(html_of("".join(chance.choices(pieces, k=12))), create_parent=True)
        for element in page.iter():
            assert element.tag not in ("script", "img", "iframe", "style")
            assert set(element.attrib) <= {"class", "id", "href", "tabindex"}
            assert element.get("href", "#").startswith(("#", "pages/"))


def test_links_are_found_outside_code_only():
    text = "[[A]] [[P/B#Past|her]] [c](C%20D.md#Top) ![[m.png|300]] `[[no]]`\n\n    [[no]]\n\n|x|\n|-|\n|[[E\\|e]]|"
    assert tree.links_of(tree.read(text, AUTHOR)) == [
        PageLink("A"),
        PageLink("P/B", "Past"),
        PageLink("C D", "Top", relative=True),
        PageLink("m.png"),
        PageLink("E"),
    ]


@pytest.mark.parametrize(
    ("link", "folder", "meant"),
    [
        (PageLink("AGNES"), "Places", "2"),
        (PageLink("agnes"), "", "1"),
        (PageLink("places/agnes"), "People", "2"),
        (PageLink("../People/Agnes", relative=True), "Places", "1"),
        (PageLink("the  spider"), "", "2"),
        (PageLink("Zoe\u0308"), "", "3"),
        (PageLink("Hal"), "", "5"),
        (PageLink("Elsewhere/Agnes"), "", None),
    ],
)
def test_a_link_leads_by_path_then_folder_then_alias(link, folder, meant):
    targets = [
        Target("page", "1", "Agnes", "People"),
        Target("page", "2", "Agnes", "Places", aliases=("The Spider",)),
        Target("character", "3", "Zoë"),
        Target("character", "4", "Hal"),
        Target("page", "5", "Hal", "People"),
    ]
    assert getattr(choose(link, folder, targets), "id", None) == meant


def test_an_embedded_page_is_filtered_and_a_loop_ends():
    shelf = Shelf({"A": "a ![[B]]", "B": "b %%hidden%% ![[A]]"}, Reader(frozenset(["ann"])))
    assert plain_text(shelf.resolved("A")) == "a b A"


def test_an_embed_can_be_a_section_a_block_or_a_picture_of_some_width():
    pages = {"A": "![[B#two]]\n\n![[B#^x]]\n\n![[m.png|300]]", "B": "# One\nfirst ^x\n# Two\n2\n## Sub\n3\n# End\n4"}
    shelf = Shelf(pages, pictures=["m.png"])
    assert plain_text(shelf.resolved("A")).split() == ["Two", "2", "Sub", "3", "first", "m.png"]
    assert '<img src="pictures/m.png" alt="m.png" width="300" height="150"' in shelf.html("A")


def test_embeds_cannot_multiply_without_limit():
    shelf = Shelf({str(level): "word " + f"![[{level + 1}]] " * 30 for level in range(9)})
    assert plain_text(shelf.resolved("0")).count("word") == 101


def test_buttons_and_secrets_are_drawn_by_the_front_end():
    class Buttons(Controls):
        def button(self, kind, text, page):
            return f"({kind} {text} {page.id})"

        def passage(self, passage, page):
            return f"(reveal {passage.number} {page.id})"

    pages = {"A": "`dice: 2d6` `call: check`\n\n> [!secret] s\n\n![[B]]", "B": "> [!table] Rain\n> - a\n\n> [!secret]"}
    shown = Shelf(pages).html("A", Buttons())
    assert all(
        each in shown for each in ("(dice 2d6 A)", "(call check A)", "(reveal 0 A)", "(table Rain B)", "(reveal 0 B)")
    )


def test_a_table_draws_on_other_tables_and_rolls_its_dice():
    pages = {
        "A": "> [!table] Road\n> - nothing\n> - `dice: 2d6` wolves in `table: B#Weather` %%gm%%",
        "B": "> [!table] Weather\n> 1. sun\n> 2. *fog*\n\n> [!table] Loop\n> - `table: Loop`",
    }
    shelf = Shelf(pages)
    assert draw("road", shelf.targets["A"], shelf, lambda count: count - 1, lambda _: 7) == "7 wolves in fog"
    with pytest.raises(Refusal, match="without end"):
        draw("B#Loop", shelf.targets["A"], shelf, lambda _: 0, int)


def test_renaming_rewrites_links_and_nothing_else():
    text = "---\nsee: '[[Old]]'\n---\n"
    text += "[[old#Past|her]] ![[Old]] [x](Old.md) [[Older]] `[[Old]]` %%[[Old]]%% `table: Old#T`"
    assert retarget(text, lambda link: "P/New one" if link.path.lower() == "old" else None) == (
        "---\nsee: '[[P/New one]]'\n---\n"
        "[[P/New one#Past|her]] ![[P/New one]] [x](P/New%20one.md) [[Older]] `[[Old]]` "
        "%%[[P/New one]]%% `table: P/New one#T`"
    )


def test_a_title_that_brackets_cannot_hold_is_still_linked():
    renamed = retarget("[[Old#Top|it]]", lambda _: "Part #1 [draft]")
    assert tree.links_of(tree.read(renamed, AUTHOR)) == [PageLink("Part #1 [draft]", "Top", relative=True)]


def test_escaped_text_reads_as_it_was_typed(many):
    pieces = [
        *"*_`#[]!<>|~=%&^-+:.)\\( \t",
        "\n",
        "\n",
        "1",
        "a",
        "amp;",
        "[!secret]",
        "https://a.b",
        "---",
        "<br>",
        "&#32;",
    ]
    chance = random.Random(2)
    for _ in range(3 * many):
        text = "".join(chance.choices(pieces, k=10))
        assert unescape(escape(text)) == text
        page = tree.read(escape(text), Reader(frozenset(["ann"])))
        assert {node.kind for node in page.walk()} <= {"page", "paragraph", "text", "break"}, text
        lines = [[line.split() for line in each.split("\n") if line.strip()] for each in (plain_text(page), text)]
        assert lines[0] == lines[1]
    assert escape("Dead since Tuesday: 50% sure, (really)!") == "Dead since Tuesday: 50% sure, (really)!"


def test_front_matter_gives_aliases_tags_and_own_keys():
    found = front_matter.read(
        "---\nAliases: [No, 1984]\ntags: '#a, b'\nelsewhen-kind: scene\nx: !!python/name:os.x\n---\n"
    )
    assert (found.aliases, found.tags, found.first("kind"), found.problem) == (("No", "1984"), ("a", "b"), "scene", "")


@pytest.mark.parametrize(
    "yaml", ["a: [", "a: &a [x]\nb: [*a, *a]", "a: " + "[" * 5000, "a: " + "x" * 30_000, "\ta: \0"]
)
def test_broken_or_explosive_front_matter_is_not_read(yaml):
    assert "cannot be read" in front_matter.read(f"---\naliases: x\n{yaml}\n---\n").problem


def test_own_keys_are_set_without_touching_the_others():
    text = "---\n# why\nb:   1\nelsewhen-audience:\n  - Ann\n---\nBody"
    changed = front_matter.with_own_keys(text, {"audience": None, "kind": "scene"})
    assert changed == "---\nelsewhen-kind: scene\n# why\nb:   1\n---\nBody"
    assert front_matter.with_own_keys("Body", {"kind": None}) == "Body"


def test_unclosed_brackets_cannot_make_the_parser_look_ahead_past_its_budget(monkeypatch):
    inline, looked_ahead = syntax.parser().inline, []
    skip = inline.skipToken
    monkeypatch.setattr(syntax, "MOST_INLINE_STEPS", budget := 5000)
    monkeypatch.setattr(inline, "skipToken", lambda state: looked_ahead.append(skip(state)))
    assert plain_text(tree.read("![" * 3000, AUTHOR)).count("![") == 3000
    assert len(looked_ahead) < 5 * budget
