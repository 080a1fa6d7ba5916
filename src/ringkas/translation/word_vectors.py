"""A multilingual encoder's vectors for a vocabulary, alike for a word and its translation."""

import torch
import transformers
from torch import Tensor

from ringkas.common.errors import RingkasError
from ringkas.text.subwords import Subwords

_BATCH = 512


@torch.no_grad()
def encode_vocabulary(encoder: str, subwords: Subwords, width: int) -> Tensor:
    """[V, width], of unit length. The row of a piece that is no whole word is zero."""
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(encoder)
        network = transformers.AutoModel.from_pretrained(encoder).eval()
    except (OSError, ValueError) as error:
        raise RingkasError(
            f"cannot load the encoder '{encoder}'. Check the name and the network, or set "
            f"translator.trained.encoder to a local folder or to null. Cause: {error}"
        ) from None
    if network.config.hidden_size < width:
        raise RingkasError(f"the encoder '{encoder}' is narrower than the translator's {width}")
    tokens = {word: token for word, token in subwords.whole_words().items() if word.isalpha()}
    words = sorted(tokens, key=lambda word: len(tokenizer.tokenize(word)))
    means = []
    for start in range(0, len(words), _BATCH):
        batch = tokenizer(words[start : start + _BATCH], padding=True, return_tensors="pt")
        mask = batch["attention_mask"][:, :, None]
        means.append((network(**batch).last_hidden_state * mask).sum(1) / mask.sum(1))
    table = torch.zeros(len(subwords), width)
    table[[tokens[word] for word in words]] = _whitened(torch.cat(means), width)
    return table


def _whitened(vectors: Tensor, width: int) -> Tensor:
    """The main components, evened out so that a few do not decide every similarity."""
    centred = torch.nn.functional.normalize(vectors)
    centred -= centred.mean(dim=0)
    variances, axes = torch.linalg.eigh(centred.T @ centred)
    scales = variances[-width:].clamp_min(1e-9) ** -0.25
    return torch.nn.functional.normalize(centred @ axes[:, -width:] * scales)
