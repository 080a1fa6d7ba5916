"""What no translation may touch: addresses, links, handles, versions, emoji and other scripts."""

from typing import NamedTuple

import regex

from ringkas.config.base import Language
from ringkas.text.amounts import find_amounts
from ringkas.text.word_frequency import is_name

_PATH = r"""(?:[^\s<>"“”()]|\([^\s<>"“”()]*+\))*(?<![.,;:!?'’\]])"""
_DOMAINS = "com|org|net|edu|gov|info|biz|io|ai|app|dev|tv|co|me|ly|id|uk|au|sg|my|vn|jp|cn|eu"
_FILES = "pdf|docx?|xlsx?|csv|txt|zip|exe|apk|jpe?g|png|mp[34]|html?|js|py"
_NOT_PRODUCTS = (
    "A|An|The|At|In|On|By|Of|To|From|About|Around|Some|Only|Just|Over|Nearly|Almost|With"
)
_SPAN = regex.compile(
    rf"""(?P<name>
        (?<![\w+.-])(?:
            (?:(?i:https?|ftp)://|www\.){_PATH}
            | [\w+.-]++@[\w-]++(?:\.[\w-]++)++
            | (?:[\w-]++\.)+(?:{_DOMAINS}|{_FILES})(?![\w-])(?:/{_PATH})?
        )
        | (?<![\w&])(?:@\w++(?:\.\w++)*+|\#(?=\d*+\p{{L}})\w++)
        | (?:[\p{{L}}--\p{{Latin}}--\p{{Common}}]\p{{M}}*+\ ?)+(?<!\ )
    )
    | (?P<emoji>(?:(?=[\p{{So}}\p{{Extended_Pictographic}}--[°℃℉]]|[0-9\#*]\uFE0F?\u20E3)\X)++)
    | (?<![\w.,])(?:
        (?P<version>(?!(?:{_NOT_PRODUCTS})\b)
            (?:\p{{Ll}}{{0,9}}+\p{{Lu}}\w{{0,20}}+|version|versi|update|release|section|build)[ -]
            [0-9]++\.(?:[0-9]{{1,2}}|[0-9]{{4,}})(?![0-9]|\.[0-9]|-\p{{L}}))
        | (?P<digits>
            [vV][0-9]++(?:\.[0-9]++)++
            | (?![0-9]{{1,3}}(?:\.[0-9]{{3}})++(?![0-9]|\.[0-9]))[0-9]++(?:\.[0-9]++){{2,}}+
            | \+[0-9]{{1,3}}(?:[ -]?\(?[0-9]{{2,4}}\)?){{3,5}}
            | [0-9]*+[¼-¾⅐-⅞]
        )
    )""",
    regex.VERBOSE | regex.V1,
)


class Span(NamedTuple):
    start: int
    end: int
    text: str
    kind: str  # name (an address or a foreign word), emoji or digits


def verbatim_spans(text: str, language: Language) -> list[Span]:
    spans = [Span(m.start(), m.end(), m[0], str(m.lastgroup)) for m in _SPAN.finditer(text)]
    if all(span.kind != "version" for span in spans):
        return spans
    # `on Friday 3.5 inches fell` has no version.
    measured = {
        place
        for amount in find_amounts(text, language)
        if amount.magnitude or amount.measure
        for place in range(amount.start, amount.end)
    }
    return [
        _version(span, language) if span.kind == "version" else span
        for span in spans
        if span.kind != "version" or span.end - 1 not in measured
    ]


def _version(span: Span, language: Language) -> Span:
    """`iOS 17.2` is one name, but of `Table 4.2` only the digits stay."""
    product, digits = regex.split("[ -]", span.text)
    if not product.islower() and is_name(product.lower(), language):
        return span._replace(kind="name")
    return Span(span.end - len(digits), span.end, digits, "digits")
