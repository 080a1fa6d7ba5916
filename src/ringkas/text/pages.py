"""The article in a web page, without the menus, captions, teasers and comments around it."""

import re
from collections.abc import Iterable
from itertools import accumulate

from ringkas.text.markup import Element, Page, parse_page, strip_markup

_NEVER_STORY = frozenset("aside button figcaption footer label nav select title".split())
_FRAMES = frozenset(["html", "body", "main"])
_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6".split())
_NEVER_STORY_NAMES = re.compile(
    r"\b(?:comments?|komentar|binhluan|caption|byline|related|terkait|baca ?juga|lien ?quan"
    r"|linksisip|breadcrumbs?|cookies?|consent|copyright)\b"
)
# These also name the layout around a story, as in `content-sidebar`.
_SELDOM_STORY_NAMES = re.compile(
    r"\b(?:aside|footer|sidebar|menu|nav|navbar|navigation|banner|ads?|advert\w*|iklan|promo|share"
    r"|sharing|social|newsletter|subscribe|author|credit|date|tags|(?:ter)?popul[ae]r|trending"
    r"|recommended|widget|popup|modal|contentinfo|complementary)\b"
)
_SUMMARY_NAMES = re.compile(r"\b(?:sapo|lead|standfirst|chapeau)\b")
_STATE = re.compile(r"(?<!\S)(?:has|with|no|is|tag|category)[_-]\S*")  # as in `has-comments`
_WORD_JOINT = re.compile(r"[_-]+|(?<=[a-z])(?=[A-Z])")
_MOST = 2 / 3


def story_of(document: str) -> str:
    """Blank lines part its blocks, and a bullet opens each item of a list or row of a table."""
    if "<" not in document:
        return strip_markup(document)
    page = parse_page(document)
    parts, elements = page.parts, page.elements
    linked = _covered((e for e in elements if e.tag == "a" and "href" in e.attributes), len(parts))
    dropped = _outside_story(page, linked)
    listed = _covered((e for e in elements if e.tag in ("li", "tr")), len(parts))

    blocks: list[list[int]] = [[]]
    for index, part in enumerate(parts):
        if part == "\n\n":
            blocks.append([])
        elif not dropped[index]:
            blocks[-1].append(index)
    story = []
    for block in blocks:
        text = "".join(parts[index] for index in block).strip()
        unlinked = "".join(parts[index] for index in block if not linked[index])
        if any(map(str.isalnum, unlinked)) or text.endswith("."):
            story.append("• " * listed[block[0]] + text)
    return "\n\n".join(story) or "".join(parts)


def _outside_story(page: Page, linked: list[bool]) -> list[bool]:
    """For each part, whether its element's name or its place in the page rules it out."""
    parts, elements = page.parts, page.elements
    everything = _running_length(parts, [False] * len(parts))
    titles = (element for element in elements if element.tag == "h1")
    headline = max(titles, key=lambda title: _share(title, everything), default=None)
    inner = [e for e in elements if e is headline or not (e.tag in _FRAMES or _holds(e, headline))]

    furniture = [element for element in inner if _is_never_story(element, parts)]
    prose = _running_length(parts, map(max, linked, _covered(furniture, len(parts))))
    furniture += [e for e in inner if _share(e, prose) < _MOST and _is_seldom_story(e)]
    dropped = _covered(furniture, len(parts))
    if not any(element.tag in ("html", "body", "nav") for element in elements):
        return dropped
    prose = _running_length(parts, map(max, linked, dropped))
    # The innermost comes first, as it closes first.
    holder = next((e for e in elements if _holds_story(e, _share(e, prose), headline)), None)
    if not holder:
        return dropped
    start = min(holder.start, headline.start) if headline else holder.start
    return [gone or not start <= index < holder.end for index, gone in enumerate(dropped)]


def _covered(elements: Iterable[Element], parts: int) -> list[bool]:
    """For each part, whether one of the elements holds it."""
    steps = [0] * (parts + 1)
    for element in elements:
        steps[element.start] += 1
        steps[element.end] -= 1
    return [depth > 0 for depth in accumulate(steps[:-1])]


def _running_length(parts: list[str], ignored: Iterable[bool]) -> list[int]:
    pairs = zip(parts, ignored, strict=True)
    return [0, *accumulate(0 if skip else len(part.strip()) for part, skip in pairs)]


def _share(element: Element, prose: list[int]) -> float:
    return (prose[element.end] - prose[element.start]) / max(1, prose[-1])


def _holds(element: Element, inner: Element | None) -> bool:
    return inner is not None and element.start <= inner.start and inner.end <= element.end


def _holds_story(element: Element, share: float, headline: Element | None) -> bool:
    if element.tag in ("article", "main"):
        return share > 0.5
    return share > _MOST and _holds(element, headline)


def _names(element: Element) -> str:
    given = " ".join(element.attributes.get(name) or "" for name in ("class", "id", "role"))
    return _WORD_JOINT.sub(" ", _STATE.sub("", given)).lower()


def _is_never_story(element: Element, parts: list[str]) -> bool:
    if element.tag in _HEADINGS:  # some sites set an article's first paragraph as one
        ending = "".join(parts[max(element.start, element.end - 4) : element.end]).rstrip()
        return not (ending.endswith(".") or _SUMMARY_NAMES.search(_names(element)))
    return element.tag in _NEVER_STORY or bool(_NEVER_STORY_NAMES.search(_names(element)))


def _is_seldom_story(element: Element) -> bool:
    # A `span` so named may be a date or an author within one of the story's sentences.
    inline = element.tag in ("a", "em", "span", "strong", "time")
    named = not inline and _SELDOM_STORY_NAMES.search(_names(element))
    return element.tag == "header" or bool(named)
