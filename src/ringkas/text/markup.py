"""The text of an article that may be HTML, plain text, or plain text with a few tags in it."""

import html
import re
from collections import defaultdict
from html.entities import html5
from html.parser import HTMLParser
from typing import NamedTuple

_NAME = r"[A-Za-z][A-Za-z0-9:-]{0,40}+"
_ATTRIBUTE = r"""[^<>=]*+=\s*+(?:"[^"]*+"|'[^']*+'|(?!["']))"""
_CANDIDATE = re.compile(
    rf"<(?P<tag>{_NAME})(?=[\s/>])(?P<attributes>(?:{_ATTRIBUTE}){{0,60}}+[^<>=]*+)>"
    rf"|(?P<certain></{_NAME}\s*+>|<(?:!doctype|\?xml)[^<>]*+>|&\#(?:\d{{1,7}}|x[\da-f]{{1,6}});)"
    r"|&(?P<entity>[a-z\d]{2,31};)|(?P<comment><!--)|[<&]",
    re.IGNORECASE,
)
_END_TAG = re.compile(rf"</({_NAME})\s*+>")
_BLOCKS = frozenset(
    "address article aside blockquote body caption dd div dl dt figcaption figure footer h1 h2 h3 "
    "h4 h5 h6 head header hr html li main nav ol p pre section table title tr ul".split()
)
_GAPS = dict.fromkeys(_BLOCKS, "\n\n") | {"br": "\n", "img": " ", "td": " ", "th": " "}
_OFTEN_UNCLOSED = {*_GAPS, *"a b em font i input link meta source span strong u wbr".split()}
_NOT_SHOWN = frozenset("iframe noscript script style svg template".split())


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str | None]
    start: int  # it holds `parts[start:end]` of its page
    end: int


class Page(HTMLParser):
    """The pieces of text that a browser would show, and the elements that were closed."""

    def __init__(self, closed: set[str]) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.elements: list[Element] = []
        self._open: dict[str, list[tuple[dict[str, str | None], int]]] = defaultdict(list)
        # A script that was cut off runs to the end of the page.
        self._hideable, self._hidden_by = _NOT_SHOWN & closed | {"script", "style"}, ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._open[tag].append((dict(attrs), len(self.parts)))
        self.handle_data(_GAPS.get(tag, ""))
        if tag in self._hideable:
            self._hidden_by = self._hidden_by or tag

    def handle_endtag(self, tag: str) -> None:
        if tag == self._hidden_by:
            self._hidden_by = ""
        self.handle_data(_GAPS.get(tag, "") if tag in _BLOCKS else "")
        if self._open[tag]:
            self.elements.append(Element(tag, *self._open[tag].pop(), len(self.parts)))

    def handle_data(self, data: str) -> None:
        if not self._hidden_by:
            self.parts.append(data)


def strip_markup(text: str) -> str:
    """What a browser would show, with a blank line between blocks. Plain text stays as it is."""
    return "".join(parse_page(text).parts) if "<" in text or "&" in text else text


def parse_page(text: str) -> Page:
    """A browser takes `<Rp2 juta, bukan >` for a tag and `&para` for a pilcrow. So whatever is not
    plainly markup is escaped before the parser sees it.
    """
    closed, last_comment_end = {name.lower() for name in _END_TAG.findall(text)}, text.rfind("-->")

    def escaped_unless_markup(found: re.Match[str]) -> str:
        is_markup = (
            found["certain"]
            or found["entity"] in html5
            or (found["comment"] and found.end() <= last_comment_end)
            or (found["tag"] and _is_tag(found["tag"].lower(), found["attributes"], closed))
        )
        return found[0] if is_markup else html.escape(found[0], quote=False)

    page = Page(closed)
    page.feed(_CANDIDATE.sub(escaped_unless_markup, text))
    page.close()
    return page


def _is_tag(name: str, attributes: str, closed: set[str]) -> bool:
    if name in closed or '="' in attributes or "='" in attributes:
        return True
    return name in _OFTEN_UNCLOSED and ("=" in attributes or not attributes.strip(" \t\r\n/"))
