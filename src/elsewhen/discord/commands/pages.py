"""`/page` and `/notes`: reading the notebook in private, and showing a page to the channel."""

from elsewhen.discord import turns
from elsewhen.discord.context import CommandContext, Reply
from elsewhen.discord.render.messages import MessageButton, cut, paginate, text_lines
from elsewhen.discord.render.pages import page_messages
from elsewhen.discord.slash import CommandOption, SlashCommand, Values
from elsewhen.table import Give, Refusal, quote

MOST_RESULTS = 10


def open_page(context: CommandContext, typed: Values, page: str) -> Reply:
    return page_messages(context.session, page)


def _page(context: CommandContext, values: Values) -> Reply:
    """Posting shows the page to everyone, and the relay then puts it in the channel."""
    pages, title = context.session.pages, values["title"]
    if values.get("post"):
        entry = pages.show(pages.find(title).id, request=context.id)
        return turns.unless_posted(context, entry) if entry else []
    found = None if values.get("search") else pages.lookup(title)
    return page_messages(context.session, found.id) if found else _search(context, title)


def _search(context: CommandContext, words: str) -> Reply:
    results = context.session.pages.search(words, only_pages=True)[:MOST_RESULTS]
    if not results:
        raise Refusal(
            f"No page that you may read has {quote(words)} in it.", "title", Give("title", "with other words")
        )
    lines = (
        line
        for each in results
        for line in (*text_lines(each.title, "**{}**"), *text_lines(cut(each.excerpt, 200)), "")
    )
    return paginate(lines, [MessageButton(each.title, ("page", each.id)) for each in results])


def _titles(context: CommandContext, values: Values, typed: str) -> dict[str, str]:
    return {each.label: each.label for each in context.session.pages.complete(typed) if each.kind != "character"}


def _notes(context: CommandContext, values: Values) -> Reply:
    prepared = context.session.pages.notes_and_scenes()
    lines: list[str] = []
    for scene in prepared["scenes"].values():
        lines += text_lines(f"Scene: {scene['name']}{'' if scene['revealed'] else ' (hidden)'}", "**{}**")
        lines += [*text_lines(scene["text"]), *text_lines(scene["notes"], "> {}"), ""]
    for note in prepared["notes"].values():
        lines += text_lines(f"{note['title']}{' (secret)' if note['secret'] else ''}", "**{}**")
        lines += [*text_lines(note["text"]), ""]
    return paginate(lines or ["There are no scenes or notes yet."])


def commands() -> list[SlashCommand]:
    title = CommandOption("title", "A page or a picture, or words to search for", required=True, suggest=_titles)
    search = CommandOption("search", "List every page with these words, even if one has them as its title", "flag")
    post = CommandOption("post", "GM: share it with everyone and post it here, without its secrets", "flag")
    return [
        SlashCommand("page", "Look up a page of the notebook", _page, [title, search, post]),
        SlashCommand("notes", "Show the scenes and notes that you may read", _notes),
    ]
