"""A variant's page of rules and the names on its board, as plain text and as HTML."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from msgspec import Struct

from albion.reports.bulletin import Notation
from albion.reports.examples import with_examples_in
from albion.reports.html.pages import render
from albion.reports.notation import with_codes, write_place
from albion.reports.prose import wrap
from albion.reports.results.text import heading, paragraphs
from albion.rules.variant import Variant

NAMES_HEADING = "Names on the map"
NAMES_KEY = "Orders may use these codes or the full names. A star marks a supply centre."
_COLUMNS = re.compile(r"^ {8,}|(?<=\S) {3,}", re.MULTILINE)


class Page(Struct, frozen=True):
    text: str
    html: str  # To go inside a mail's body. It shows the map as `cid:map`.


def rules_mail(variant: Variant, markdown: str, notation: Notation) -> Page:
    tokens = _markdown().parse(with_examples_in(variant, markdown, notation))
    for token in tokens:
        if token.type in ("code_block", "fence"):  # A phone has no room for a remark beside a line.
            token.content = _COLUMNS.sub("\n    ", token.content).replace("\n\n ", "\n ")
    names = _names(variant, with_codes(notation))
    lists = (
        "\n".join((kind, *(f"  {code:<4} {name}" for code, name in places)))
        for kind, places in names.items()
    )
    text = paragraphs(
        *_blocks(SyntaxTreeNode(tokens).children), heading(NAMES_HEADING), wrap(NAMES_KEY), *lists
    )
    _spell_out_numbers(tokens)
    rules = _markdown().renderer.render(tokens, _markdown().options, {})
    html = render("rules.html", rules=rules, names=names, heading=NAMES_HEADING, key=NAMES_KEY)
    return Page(text, html)


def with_page(text: str, page: Page) -> str | None:
    """A whole reply as HTML, if the page is in its text."""
    before, found, after = text.partition(page.text)
    return render("answer.html", before=before, page=page.html, after=after) if found else None


@cache
def _markdown() -> MarkdownIt:
    """A GM may have written the page, so it can hold no HTML and fetch nothing. A star is a
    footnote's mark in these pages, and never emphasis."""
    return MarkdownIt("zero").enable(
        ["heading", "lheading", "list", "code", "fence", "backticks", "escape", "newline", "table"]
    )


def _spell_out_numbers(tokens: Sequence[Token]) -> None:
    """The HTML must have the words of the text, by which the judge knows it in a reply."""
    number = ""
    for token in tokens:
        if token.type == "ordered_list_open":
            token.attrSet("style", "list-style:none;padding-left:0")
        elif token.type == "list_item_open":
            number = token.info
        elif number and token.children:
            token.children.insert(0, Token("text", "", 0, content=f"{number}. "))
            number = ""


def _names(variant: Variant, notation: Notation) -> dict[str, list[tuple[str, str]]]:
    names: dict[str, list[tuple[str, str]]] = {"Land": [], "Seas": []}
    for code, space in variant.board.spaces.items():
        if space.kind != "impassable":
            coasts = f" (coasts {', '.join(space.coasts)})" if space.coasts else ""
            name = space.name + "*" * space.centre + coasts
            names["Seas" if space.kind == "sea" else "Land"].append(
                (write_place(variant, code, notation), name)
            )
    return {
        kind: sorted(some, key=lambda one: one[0].upper()) for kind, some in names.items() if some
    }


def _blocks(nodes: Sequence[SyntaxTreeNode], indent: str = "") -> Iterator[str]:
    for node in nodes:
        if node.type == "heading":
            yield heading(_words(node))
        elif node.type in ("code_block", "fence"):
            yield "\n".join(f"{indent}  {line}".rstrip() for line in node.content.splitlines())
        elif node.type in ("bullet_list", "ordered_list"):
            yield "\n".join(_item(item, indent) for item in node.children)
        elif node.type == "table":
            rows = (row for row in node.walk() if row.type == "tr")
            cells = ("; ".join(map(_words, row.children)) for row in rows)
            yield "\n".join(wrap(row, indent, indent + "  ") for row in cells)
        else:
            yield wrap(_words(node), indent)


def _item(item: SyntaxTreeNode, indent: str) -> str:
    mark = f"{indent}{item.info}. " if item.info else f"{indent}- "
    return mark + "\n".join(_blocks(item.children, " " * len(mark))).lstrip()


def _words(node: SyntaxTreeNode) -> str:
    leaves = (one for one in node.walk() if one.token and not one.children)
    return "".join(" " if one.type.endswith("break") else one.content for one in leaves)
