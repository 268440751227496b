"""The notebook as one viewer knows it. Every read goes through this, and a hidden page is a missing one."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec.structs import replace

from elsewhen.campaign.db.pages import PageTables
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.pages import Page
from elsewhen.campaign.records import GM
from elsewhen.engine.state import Character, Rulings, State, World, outline
from elsewhen.engine.story import StoryElement
from elsewhen.engine.timelines import KnownTimeline, Timelines, existence
from elsewhen.notebook import embeds, front_matter, tree
from elsewhen.notebook.filtering import AUTHOR, Reader, passages_of, visible_text
from elsewhen.notebook.links import PageLink, Target, choose, name_key
from elsewhen.refusal import Refusal, listing, quote
from elsewhen.table.pages.choices import choices_in
from elsewhen.table.pages.results import PageInfo, PageView
from elsewhen.table.pages.timelines import AUDIENCE_PREFIX, audience_of, reader_of, timelines_of, unknown_timelines
from elsewhen.table.viewer import Viewer


def target_of(page: Page, aliases: tuple[str, ...] = ()) -> Target:
    size = (page.picture.width, page.picture.height) if page.picture else None
    return Target("picture" if size else "page", page.id, page.title, page.folder, aliases, size)


class VisiblePages:
    """This is also the `Library` that links and embeds are resolved in."""

    def __init__(self, transaction: CampaignTransaction, viewer: Viewer) -> None:
        self.transaction, self.viewer = transaction, viewer
        self.tables = PageTables(transaction.connection, transaction.campaign.id)
        self._pages: dict[str, Page] = {}
        self._named: dict[str, list[Page]] = {}
        self._trees: dict[str, tree.Node] = {}
        self._found: dict[tuple[PageLink, str], Target | None] = {}
        self._pictures_seen: dict[str, bool] = {}

    def sees_all_of(self, page: Page) -> bool:
        return self.viewer.gm or page.owner == self.viewer.id

    def is_listed(self, page: Page) -> bool:
        return self.sees_all_of(page) or self.viewer.hears(page.audience) or bool(self._shared_through(page))

    def may_see(self, page: Page) -> bool:
        """A picture is also seen through a visible portrait, or visible text on a page of its own owner's."""
        if self.is_listed(page) or not page.picture:
            return self.is_listed(page)
        if page.id not in self._pictures_seen:
            self._pictures_seen[page.id] = False  # Finding out can lead back to this picture.
            self._pictures_seen[page.id] = page.subject in self.faces or any(self._sources(page, page.owner))
        return self._pictures_seen[page.id]

    def reader(self, page: Page) -> Reader:
        if self.sees_all_of(page):
            return AUTHOR
        through = [] if self.viewer.hears(page.audience) else self._shared_through(page)
        if not through or any(each.standing in ("present", "parallel") for each in through):
            return self.as_player
        return replace(self.as_player, whole_page=(through[-1].standing, through[-1].name))

    @cached_property
    def as_player(self) -> Reader:
        """How the viewer reads other people's pages."""
        return reader_of(self.viewer, self.timelines)

    @cached_property
    def timelines(self) -> Timelines:
        return timelines_of(self.transaction, self.viewer)

    @cached_property
    def timeline_audiences(self) -> dict[str, KnownTimeline]:
        """The timelines that the viewer has learnt, by the id that a page is shared with."""
        return {audience_of(key): timeline for key, timeline in self.timelines.items() if timeline.learnt}

    @cached_property
    def audiences(self) -> dict[str, str]:
        """All whom the viewer can share a page with, by id. The GM can choose whoever knows a timeline."""
        timelines = self.timeline_audiences.items() if self.viewer.gm else ()
        return self.readers | {key: f"whoever knows {timeline.name}" for key, timeline in timelines}

    def matching(self, terms: list[str]) -> Iterator[tuple[str, int | None]]:
        """`PageTables.search`, over the pages that the viewer may open."""
        if self.viewer.gm:
            return self.tables.search(terms, None, ())
        return self.tables.search(terms, self.viewer.id, [*self.viewer.audiences, *self.timeline_audiences])

    @cached_property
    def state(self) -> State[Character, World, Rulings]:
        return outline(self.transaction.state)

    @cached_property
    def faces(self) -> dict[str, str]:
        """Whose portraits the viewer may see: the names of the characters and people that they know of, by id."""
        people = self.state.people.items()
        return {key: each.name for key, each in people if self.knows(each, each.met)} | self.characters

    def knows(self, element: StoryElement, told: bool) -> bool:
        """Whether the viewer knows of a person or a thing that the players have, or have not, been `told` of."""
        return self.viewer.gm or (told and not (element.timelines and not existence(element.timelines, self.timelines)))

    @cached_property
    def characters(self) -> dict[str, str]:
        """The names of the characters that the viewer knows of, by id."""
        members = self.state.characters.items()
        return {who: member.sheet.name for who, member in members if self.viewer.gm or self.state.on_stage(who)}

    @cached_property
    def readers(self) -> dict[str, str]:
        """Whom a page can be shared with, by id: the players, and whoever takes a character that has none yet."""
        roster, members = self.transaction.roster, self.transaction.state["characters"]
        unplayed = (who for who, member in members.items() if not member["opponent"] and not roster.owner(who))
        players = {player.id: player.name for player in roster.present if player.role != "gm"}
        return players | {roster.stand_in(who): members[who]["sheet"]["name"] for who in unplayed}

    def all(self, kinds: Iterable[str] = ()) -> list[Page]:
        return [page for page in self.tables.all(kinds=kinds) if self.is_listed(page)]

    def get(self, page_id: str) -> Page:
        page = self.tables.get(page_id)
        if page is None or not self.may_see(page):
            raise Refusal("That page is not in the notebook; it may have been deleted.", "page")
        self._pages[page.id] = page
        return page

    def titled(self, title: str) -> Page | None:
        """The page that a person means by a title, `folder/title` or an alias."""
        link = PageLink(title.strip().removesuffix(".md"))
        self.fetch([link])
        found = {each.id: each for each in self._candidates(link) if self.may_see(self._pages[each.id])}
        if not (best := choose(link, "", found.values())):
            return None
        namesakes = sorted(each.path for each in found.values() if name_key(each.title) == name_key(link.path))
        if best.folder and len(set(namesakes)) > 1:
            raise Refusal(f"{quote(title)} could be {listing(namesakes)}; give the folder too.", "title")
        return self._pages[best.id]

    def own_page(self, title: str) -> Page | None:
        """The viewer's own page with a title, `folder/title` or an alias, whatever others have called theirs."""
        self.fetch([link := PageLink(title)])
        own = (each for each in self._candidates(link) if self._pages[each.id].owner == self.viewer.id)
        best = choose(link, "", (each for each in own if each.kind == "page"))
        return self._pages[best.id] if best else None

    def info(self, page: Page) -> PageInfo:
        whole = self.sees_all_of(page)
        return PageInfo(
            id=page.id,
            title=page.title,
            folder=page.folder if self.is_listed(page) else "",
            kind=page.kind,
            owner=page.owner,
            editable=page.owner == self.viewer.id and self.viewer.may_act,
            audience=page.audience if whole else (),
            revision=page.revision if whole else "",
        )

    def view(self, page: Page, draft: str | None = None) -> PageView:
        """A page, or a draft in its place."""
        text = self.tables.text(page) if draft is None else draft
        self._pages[page.id] = page
        self._trees[page.id] = parsed = self._parse(text, page)
        found = {link: self.find(link, target_of(page)) for link in tree.links_of(parsed)}
        whole = self.sees_all_of(page)
        properties = front_matter.read(text if whole or "elsewhen-style" in text else "")
        missing = {name_key(link.title): link.title for link in reversed(found) if not found[link]}
        passages = passages_of(text) if whole else []
        problems = [properties.problem] if whole and properties.problem else []
        if self.viewer.gm and passages:
            problems += unknown_timelines(passages, self.timelines)
        if self.viewer.gm and page.owner == GM:
            named = dict.fromkeys(title for choice in choices_in(text) for title in choice.titles)
            problems += [
                f"A choice names {quote(each)}, which is no page." for each in named if not self.own_page(each)
            ]
        return PageView(
            info=self.info(page),
            text=visible_text(text, self.reader(page)),
            tree=self.resolved(page),
            links=[*dict.fromkeys(target.title for target in found.values() if target and target.kind != "picture")],
            missing=[*reversed(missing.values())],
            backlinks=[*map(self.info, self.backlinks(page))],
            tags=self.tags(page, text),
            style=properties.first("style").lower() or "plain",
            passages=passages,
            problems=problems,
            bookmarked=page.id == (self.transaction.state.get("bookmark") or {}).get("page"),
        )

    def tags(self, page: Page, text: str) -> list[str]:
        named = front_matter.read(text).tags if self.sees_all_of(page) else ()
        inline = (node.text for node in tree.read(text, self.reader(page)).walk() if node.kind == "tag")
        return [*dict.fromkeys((*named, *inline))]

    def resolved(self, page: Page) -> tree.Node:
        self._pages[page.id] = page
        target = target_of(page)
        if page.picture:
            shown = tree.Node("picture", (tree.Node("text", text=page.title),), target=target)
            return tree.Node("page", (tree.Node("paragraph", (shown,)),), target=target)
        return embeds.resolve(self.read(target), target, self)

    def backlinks(self, page: Page) -> list[Page]:
        sources = {source.id: source for source in self._sources(page) if source.id != page.id}
        return sorted(sources.values(), key=lambda source: (name_key(source.title), source.path))

    def read(self, page: Target) -> tree.Node:
        if page.id not in self._trees:
            self._trees[page.id] = self._parse(self.tables.text(self._pages[page.id]), self._pages[page.id])
        return self._trees[page.id]

    def find(self, link: PageLink, source: Target) -> Target | None:
        if (link, source.id) not in self._found:
            self._found[link, source.id] = self._find(link, source)
        return self._found[link, source.id]

    def _find(self, link: PageLink, source: Target) -> Target | None:
        """Pages of the linking page's owner come first, so that nobody can take over the links of somebody else."""
        self.fetch([link])
        owner = self._pages[source.id].owner
        candidates = [(target, self._pages[target.id]) for target in self._candidates(link)]
        own = (target for target, page in candidates if page.owner == owner and (page.picture or self.is_listed(page)))
        others = (target for target, page in candidates if page.owner != owner and self.may_see(page))
        return (
            choose(link, source.folder, own)
            or choose(link, source.folder, others)
            or choose(link, "", (Target("character", who, name) for who, name in self.characters.items()))
        )

    def _shared_through(self, page: Page) -> list[KnownTimeline]:
        shared = (each for each in page.audience or () if each.startswith(AUDIENCE_PREFIX))
        return [self.timeline_audiences[each] for each in shared if each in self.timeline_audiences]

    def _parse(self, text: str, page: Page) -> tree.Node:
        parsed = tree.read(text, self.reader(page))
        self.fetch(tree.links_of(parsed))
        return parsed

    def _sources(self, page: Page, owner: str | None = None) -> Iterator[Page]:
        """The visible pages, of one owner or of any, whose visible text links to this one."""
        for source, link, public in self.tables.linking(page):
            if not self.is_listed(source) or owner not in (None, source.owner):
                continue
            self._pages.setdefault(source.id, source)
            if public is None and not self.sees_all_of(source):
                public = any(each.path == link.path for each in tree.links_of(self.read(target_of(source))))
            if (public or self.sees_all_of(source)) and getattr(
                self.find(link, target_of(source)), "id", ""
            ) == page.id:
                yield source

    def fetch(self, links: Iterable[PageLink]) -> None:
        """Read the pages that some links could mean, in one query."""
        if not (keys := {key for link in links for key in link.keys if key not in self._named}):
            return
        self._named |= {key: [] for key in keys}
        for key, page in self.tables.named(keys):
            self._named.get(key, []).append(self._pages.setdefault(page.id, page))

    def _candidates(self, link: PageLink) -> list[Target]:
        return [target_of(page, aliases=(key,)) for key in sorted(link.keys) for page in self._named[key]]
