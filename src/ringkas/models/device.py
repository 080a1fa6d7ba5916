"""Choosing the device and the precision."""

import os

import torch


def pick_device() -> torch.device:
    # cuDNN's attention makes a plan for each new shape, and batches of text have many.
    torch.backends.cuda.enable_cudnn_sdp(False)
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_bf16(device: torch.device) -> bool:
    """Only where the hardware multiplies it: emulated bf16 is far slower than fp32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()


def describe_device(device: torch.device) -> str:
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    return f"CPU ({torch.backends.cpu.get_cpu_capability()}), {torch.get_num_threads()} threads"


def keep_compiled_kernels() -> None:
    """A CPU compiles a kernel for each shape of a bf16 product, which takes as long as the product.

    By default oneDNN keeps 1,024, enough for some thirty shapes of batch.
    """
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "8192")
