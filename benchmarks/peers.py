"""A Ringkas model of the paper's kind (post-norm, untied), rebuilt in each peer library."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from ringkas.config.learning import Architecture
from ringkas.models.layers import sinusoids
from ringkas.models.transformer import Transformer
from ringkas.text.subwords import END, PAD, START, START_OF, UNKNOWN


class TorchTransformer(nn.Module):
    """`torch.nn.Transformer`, with dropout only where the paper's model has it."""

    def __init__(self, shape: Architecture, source_size: int, target_size: int) -> None:
        super().__init__()
        self.source = nn.Embedding(source_size, shape.width)
        self.target = nn.Embedding(target_size, shape.width)
        self.dropout, self.output = nn.Dropout(shape.dropout), nn.Linear(shape.width, target_size)
        self.positions = nn.Parameter(sinusoids(shape.max_source_tokens, shape.width), False)
        self.body = nn.Transformer(
            shape.width,
            shape.heads,
            shape.encoder_layers,
            shape.decoder_layers,
            shape.feedforward,
            shape.dropout,
            batch_first=True,
        )
        for layer in [*self.body.encoder.layers, *self.body.decoder.layers]:
            layer.dropout = nn.Identity()
        for module in self.body.modules():
            if isinstance(module, nn.MultiheadAttention):
                module.dropout = 0

    def forward(self, source: Tensor, target: Tensor) -> Tensor:
        padding = source == PAD
        hidden = self.body(
            self.dropout(self.source(source) + self.positions[: source.shape[1]]),
            self.dropout(self.target(target) + self.positions[: target.shape[1]]),
            tgt_mask=self.body.generate_square_subsequent_mask(target.shape[1], target.device),
            src_key_padding_mask=padding,
            memory_key_padding_mask=padding,
            tgt_is_causal=True,
        )
        return self.output(hidden)


@torch.no_grad()
def to_marian(network: Transformer) -> Any:
    from transformers import MarianConfig, MarianMTModel

    shape, decoder = network.shape, network.decoder()
    config: dict[str, Any] = {
        "vocab_size": len(network.encoder.embedding),
        "decoder_vocab_size": len(decoder.embedding),
        "d_model": shape.width,
        "dropout": shape.dropout,
        "activation_function": "relu",
        "scale_embedding": True,
        "share_encoder_decoder_embeddings": False,
        "tie_word_embeddings": False,
        "pad_token_id": PAD,
        "eos_token_id": END,
        "forced_eos_token_id": None,
        "decoder_start_token_id": START_OF["id"],
    }
    for side in ("encoder", "decoder"):
        config[f"{side}_layers"] = getattr(shape, f"{side}_layers")
        config[f"{side}_attention_heads"] = shape.heads
        config[f"{side}_ffn_dim"] = shape.feedforward
    marian: Any = MarianMTModel(MarianConfig(**config))

    def copy(source: Any, *targets: Any) -> None:
        for name in ("weight", "bias"):
            for target, part in zip(
                targets, getattr(source, name).chunk(len(targets)), strict=True
            ):
                getattr(target, name).copy_(part)

    stacks: list[Any] = [(network.encoder, marian.model.encoder), (decoder, marian.model.decoder)]
    for ours, theirs in stacks:
        theirs.embed_tokens.weight.copy_(ours.embedding)
        theirs.embed_positions.weight[: len(ours.positions)] = ours.positions
        for layer, peer in zip(ours.layers, theirs.layers, strict=True):
            attention = peer.self_attn
            copy(
                layer.attention.query_key_value,
                attention.q_proj,
                attention.k_proj,
                attention.v_proj,
            )
            copy(layer.attention.output, attention.out_proj)
            copy(layer.attention.norm, peer.self_attn_layer_norm)
            copy(layer.feedforward.inner, peer.fc1)
            copy(layer.feedforward.output, peer.fc2)
            copy(layer.feedforward.norm, peer.final_layer_norm)
            if ours is decoder:
                cross = peer.encoder_attn
                copy(layer.cross_attention.query, cross.q_proj)
                copy(layer.cross_attention.key_value, cross.k_proj, cross.v_proj)
                copy(layer.cross_attention.output, cross.out_proj)
                copy(layer.cross_attention.norm, peer.encoder_attn_layer_norm)
    marian.lm_head.weight.copy_(decoder.output.weight)
    marian.final_logits_bias.copy_(decoder.output.bias)
    return marian


def to_ctranslate2(network: Transformer, folder: Path) -> None:
    """Its tokens are named by their ids."""
    from ctranslate2.specs import TransformerSpec

    shape, decoder = network.shape, network.decoder()
    layers = (shape.encoder_layers, shape.decoder_layers)
    spec = TransformerSpec.from_config(layers, shape.heads, pre_norm=False)

    def copy(source: Any, target: Any) -> None:
        names = ("gamma", "beta") if isinstance(source, nn.LayerNorm) else ("weight", "bias")
        for name, values in zip(names, (source.weight, source.bias), strict=True):
            setattr(target, name, values.detach().numpy())

    spec.encoder.embeddings[0].weight = network.encoder.embedding.detach().numpy()
    spec.decoder.embeddings.weight = decoder.embedding.detach().numpy()
    copy(decoder.output, spec.decoder.projection)
    stacks: list[Any] = [(network.encoder, spec.encoder), (decoder, spec.decoder)]
    for ours, theirs in stacks:
        theirs.position_encodings.encodings = ours.positions.numpy()
        for layer, peer in zip(ours.layers, theirs.layer, strict=True):
            copy(layer.attention.query_key_value, peer.self_attention.linear[0])
            copy(layer.attention.output, peer.self_attention.linear[1])
            copy(layer.attention.norm, peer.self_attention.layer_norm)
            copy(layer.feedforward.inner, peer.ffn.linear_0)
            copy(layer.feedforward.output, peer.ffn.linear_1)
            copy(layer.feedforward.norm, peer.ffn.layer_norm)
            if ours is decoder:
                for name, linear in zip(
                    ("query", "key_value", "output"), peer.attention.linear, strict=True
                ):
                    copy(getattr(layer.cross_attention, name), linear)
                copy(layer.cross_attention.norm, peer.attention.layer_norm)
    spec.register_source_vocabulary(list(map(str, range(len(network.encoder.embedding)))))
    spec.register_target_vocabulary(list(map(str, range(len(decoder.embedding)))))
    spec.config.bos_token, spec.config.eos_token = str(START), str(END)
    spec.config.unk_token, spec.config.decoder_start_token = str(UNKNOWN), str(START_OF["id"])
    spec.validate()
    spec.optimize()
    folder.mkdir(exist_ok=True)
    spec.save(str(folder))
