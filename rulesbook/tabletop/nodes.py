"""A page as a tree of plain values. It is written out whole for a still, and sent as its changes to a live table."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import Any, NamedTuple

from rulesbook.core.markup import Html


class Node(NamedTuple):
    """`body` is markup, or nodes, which keep their places on the page by `key`. None leaves the inside to the host."""

    tag: str
    attributes: dict[str, str]
    body: str | tuple[Node, ...] | None
    key: str


Content = Node | str | None


def node(name: str, body: Content | Iterable[Content] = "", key: str = "", **attributes: object) -> Node:
    """`name` is a tag and its classes, as in "div.rb-card". Text is escaped unless it is `Html`.

    Keywords are attributes, with `_` for `-`. Those that are None or False are left out, and so are empty children.
    """
    tag, *classes = name.split(".")
    named = {"class": " ".join(filter(None, classes))} if classes else {}
    for attribute, value in attributes.items():
        if value is not None and value is not False:
            named[attribute.replace("_", "-")] = "true" if value is True else str(value)
    key = key or (classes[0] if classes else tag)
    if body is None:
        return Node(tag, named, None, key)
    parts = [part for part in ([body] if isinstance(body, str | Node) else body) if part]
    children = tuple(part for part in parts if isinstance(part, Node))
    if children and len({child.key for child in children}) == len(parts):
        return Node(tag, named, children, key)
    return Node(tag, named, "".join(map(markup, parts)), key)


def markup(content: Node | str) -> Html:
    if not isinstance(content, Node):
        return content if isinstance(content, Html) else Html(escape(content))
    tag, attributes, body, _ = content
    inside = "".join(map(markup, body)) if isinstance(body, tuple) else body or ""
    named = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return Html(f"<{tag}{named}>" if tag == "input" else f"<{tag}{named}>{inside}</{tag}>")


def changes(old: Node | None, new: Node) -> dict[str, Any]:
    """What the page must do to turn `old` into `new`. A child that is the same is given by its key alone."""
    change: dict[str, Any] = {"key": new.key}
    if old is None or old.tag != new.tag:
        old, change["tag"] = Node(new.tag, {}, "", new.key), new.tag
    if new.attributes != old.attributes:
        change["attributes"] = new.attributes
    if new.body == old.body or new.body is None:
        return change
    if isinstance(new.body, str):
        return change | {"html": new.body}
    before = {child.key: child for child in old.body} if isinstance(old.body, tuple) else {}
    children = [
        child.key if before.get(child.key) == child else changes(before.get(child.key), child) for child in new.body
    ]
    return change | {"children": children}
