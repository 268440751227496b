"""A page of the notebook as messages: its words without their markup, and its first pictures."""

from msgspec.structs import replace

from elsewhen.discord.render.messages import Attachment, Message, cut, escaped, paginate, text_lines
from elsewhen.table import Node, Session, plain_text

MOST_PICTURES = 4


def page_messages(reader: Session, page: str) -> list[Message]:
    """As much of a page or a picture as this session may read."""
    info = reader.pages.info(page)
    title = f"**{escaped(cut(info.title, 200))}**"
    if info.kind == "picture":
        return [_picture(reader, page, title)]
    tree = reader.pages.read(page).tree
    pictures = [*dict.fromkeys(node.target.id for node in tree.walk() if node.kind == "picture" and node.target)]
    text = paginate([title, *text_lines(plain_text(_marked(tree)))])
    return [*text, *(_picture(reader, picture, title) for picture in pictures[:MOST_PICTURES])]


def _marked(node: Node) -> Node:
    """Plain text has no boxes, so secrets, comments and other timelines' passages are put in labelled brackets."""
    children = tuple(map(_marked, node.children))
    unrevealed = node.passage.kind if node.passage and node.passage.revealed is not True else ""
    elsewhen = node.style if node.kind == "callout" and node.style in ("memory", "collapsed", "parallel") else ""
    if label := "comment" if node.kind == "comment" else unrevealed or elsewhen:
        children = (Node("text", text=f"⟦{label}: "), *children, Node("text", text="⟧"))
    return replace(node, children=children)


def _picture(reader: Session, picture: str, caption: str) -> Message:
    return Message(caption, file=Attachment("picture.webp", reader.pages.picture(picture).content))
