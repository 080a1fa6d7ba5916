"""The paper's two ways to shorten a document."""

from ringkas.config.learning import Truncation


def truncate[Token](tokens: list[Token], limit: int, strategy: Truncation) -> list[Token]:
    if len(tokens) <= limit or strategy == "head":
        return tokens[:limit]
    tail = limit // 2
    return tokens[: limit - tail] + tokens[len(tokens) - tail :]
