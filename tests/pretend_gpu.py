"""A GPU for machines without one: the arithmetic is the CPU's, and the placement rules are CUDA's.

A tag on each storage says where it pretends to be. Tensors that PyTorch makes for itself inside an
operation are given no place, as they would follow that operation's inputs.
"""

from contextlib import contextmanager
from unittest.mock import patch

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

CUDA, CPU = torch.device("cuda", 0), torch.device("cpu")
_TAKE_CPU_INDICES = ("index", "index_put", "index_put_", "_index_put_impl_")


def _tensors(*values):
    return [leaf for leaf in tree_leaves(values) if isinstance(leaf, Tensor) and not leaf.is_sparse]


def _place(tensor):
    return getattr(tensor.untyped_storage(), "place", "cpu")


def _placed(result, place):
    for tensor in _tensors(result):
        tensor.untyped_storage().place = place
    return result


class _Rules(TorchDispatchMode):
    def __torch_dispatch__(self, operation, _types, arguments=(), options=None):
        inputs, name = _tensors(arguments, options), operation.overloadpacket.__name__
        places = set(map(_place, inputs))
        if "cuda" in places and name != "copy_":
            takes_indices = name in _TAKE_CPU_INDICES and _place(inputs[0]) != "cpu"
            checked = _tensors(arguments[0], arguments[2:]) if takes_indices else inputs
            if any(_place(tensor) == "cpu" and tensor.dim() for tensor in checked):
                raise RuntimeError(f"{name}: expected all tensors to be on the same device")
        result = operation(*arguments, **options or {})
        if name == "copy_" and _place(result):
            return result
        return _placed(result, next((p for p in ("cuda", "cpu") if p in places), None))


class _Interface(TorchFunctionMode):
    def __torch_function__(self, function, _types, arguments=(), options=None):
        options, name = dict(options or {}), function.__name__
        if getattr(function, "__module__", "").startswith("ringkas"):
            with self:
                return function.__wrapped__(*arguments, **options)
        name = function.__self__.__name__ if name == "__get__" else name
        if (
            name in ("device", "is_cuda", "is_cpu")
            and _tensors(arguments)
            and not arguments[0].is_meta
        ):
            device = CUDA if _place(arguments[0]) == "cuda" else CPU
            return device if name == "device" else name == f"is_{device.type}"
        if name in ("numpy", "__array__") and _place(arguments[0]) == "cuda":
            raise TypeError("can't convert a cuda tensor to numpy")
        if name in ("to", "cuda", "cpu"):
            return _moved(name, *arguments, **options)
        if device := name != "_parse_to" and options.get("device"):
            kind = torch.device(device).type
            options["device"] = CPU if kind == "cuda" else device
            return _placed(function(*arguments, **options), kind)
        if name.startswith("new_"):
            return _placed(function(*arguments, **options), _place(arguments[0]))
        result = function(*arguments, **options)
        return result if _tensors(arguments, options) else _placed(result, "cpu")


def _moved(method, tensor, *arguments, copy=False, **options):
    device, dtype = None, None
    if method == "to":
        device, dtype, *_ = torch._C._nn._parse_to(*arguments, **options)
    like = _tensors(arguments)
    place = _place(like[0] if like else tensor) if like or not device else device.type
    place = place if method == "to" else method
    return _placed(tensor.to(dtype or tensor.dtype, copy=copy or place != _place(tensor)), place)


@contextmanager
def pretend_gpu():
    autocast = torch.autocast
    with (
        patch("torch.cuda.is_available", lambda: True),
        patch("torch.cuda.is_bf16_supported", lambda **_: True),
        patch("torch.cuda.get_device_name", lambda _: "A pretend GPU"),
        patch("torch.autocast", lambda _, *rest, **options: autocast("cpu", *rest, **options)),
        _Interface(),
        _Rules(),
    ):
        yield
