"""A notebook held in a dict, for tests that need links to lead somewhere."""

from elsewhen.notebook import embeds, html, tree
from elsewhen.notebook.filtering import AUTHOR
from elsewhen.notebook.links import Target, choose


class Shelf:
    def __init__(self, pages, reader=AUTHOR, pictures=()):
        self.pages, self.reader = pages, reader
        self.targets = {path: Target("page", path, *reversed(path.rpartition("/")[::2])) for path in pages}
        self.targets |= {name: Target("picture", name, name, size=(600, 300)) for name in pictures}

    def find(self, link, source):
        return choose(link, source.folder, self.targets.values())

    def read(self, page):
        return tree.read(self.pages[page.id], self.reader)

    def resolved(self, path):
        return embeds.resolve(self.read(self.targets[path]), self.targets[path], self)

    def html(self, path, controls=None):
        return html.to_html(self.resolved(path), controls)


def html_of(text, reader=AUTHOR):
    return Shelf({"Page": text}, reader).html("Page")
