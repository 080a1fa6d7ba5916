"""Someone else's summarizer from Hugging Face, decoded with the settings that it comes with."""

from collections.abc import Sequence

import torch
import transformers
from tqdm import tqdm

from ringkas.common.errors import RingkasError
from ringkas.common.memory import keep_freed_memory
from ringkas.models.device import has_bf16, pick_device

_BATCH = 4
_WITHOUT_A_LIMIT = 1024  # tokens, for a model that states none


@torch.inference_mode()
def summarize_with(name: str, documents: Sequence[str]) -> list[str]:
    keep_freed_memory()
    device = pick_device()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        model = transformers.AutoModelForSeq2SeqLM.from_pretrained(
            name,
            dtype=torch.bfloat16 if has_bf16(device) else torch.float32,
            trust_remote_code=False,
        ).to(device)
    except (OSError, ValueError) as error:
        raise RingkasError(f"cannot load the summarizer '{name}': {error}") from None
    # T5 keeps its prefix and its settings for this task apart from the others'.
    options = dict(
        (getattr(model.config, "task_specific_params", None) or {}).get("summarization", {})
    )
    prefix = options.pop("prefix", "")
    if not (options.get("max_length") or model.generation_config.max_length):
        options["max_length"] = 256  # the library would stop at 20
    positions = getattr(model.config, "max_position_embeddings", _WITHOUT_A_LIMIT)
    limit, summaries = min(tokenizer.model_max_length, positions), [""] * len(documents)
    order = sorted(range(len(documents)), key=lambda index: len(documents[index]))
    for start in tqdm(range(0, len(order), _BATCH), desc=name, unit="batch", mininterval=2):
        texts = [prefix + documents[index] for index in order[start : start + _BATCH]]
        batch = tokenizer(
            texts, padding=True, truncation=True, max_length=limit, return_tensors="pt"
        )
        found = model.generate(**batch.to(device), **options, do_sample=False)
        for index, tokens in zip(order[start:], found, strict=False):
            summaries[index] = str(tokenizer.decode(tokens, skip_special_tokens=True)).strip()
    return summaries
