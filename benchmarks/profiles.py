"""Where the time of each CPU case goes, and how near training is to the limit of matrix products.

`python -m benchmarks.profiles`
"""

import tempfile
import timeit
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import onnxruntime
import torch

from benchmarks import contenders, workload
from benchmarks.workload import load_study
from ringkas.common.files import read_json
from ringkas.config.study import StudyProfile
from ringkas.models.device import has_bf16
from ringkas.summarization.summarizer import Summarizer

_TRAINING = dict.fromkeys(("mm", "addmm"), "matrix products")
_TRAINING |= dict.fromkeys(("scaled", "bmm", "softmax"), "attention")


def _print_shares(case: str, times: Counter[str]) -> None:
    print(
        case,
        *(f"{name} {time / times.total():.0%}" for name, time in times.most_common()),
        sep=", ",
    )


def profile_training(folder: Path, paper: StudyProfile) -> None:
    step, square = contenders.train_ringkas(folder, paper, steps=1), torch.randn(1024, 1024)
    if has_bf16(square.device):
        square = square.bfloat16()
    limit = 2 * 1024**3 / min(timeit.repeat(lambda: square @ square, number=10, repeat=10)) * 10
    step(0)
    seconds = timeit.timeit(lambda: step(1), number=1)
    with torch.profiler.profile(with_flops=True) as counted:
        documents = step(1)
    flops = sum(e.flops for e in counted.key_averages() if e.key in ("aten::mm", "aten::addmm"))
    with torch.profiler.profile() as timed:  # counting holds on to tensors, and distorts the times
        step(1)
    times = Counter[str]()
    for event in timed.key_averages():
        first_word = event.key.removeprefix("aten::").strip("_").partition("_")[0]
        times[_TRAINING.get(first_word, "other")] += event.self_cpu_time_total
    _print_shares("train_cpu", times)
    print(
        f"  linear layers: {flops / documents / 1e9:.1f} GFLOP a document; at {limit / 1e9:.0f} "
        f"GFLOP/s the limit is {documents * limit / flops:.1f} documents/s, and "
        f"{flops / seconds / limit:.0%} of it is reached"
    )


def profile_decoding(case: str, folder: Path, batch: int, beam: int) -> None:
    """One worker's batch, by ONNX Runtime's own clock, which overstates the smallest operations."""
    both = [onnxruntime.SessionOptions(), onnxruntime.SessionOptions()]
    for options, graph in zip(both, ("read", "step"), strict=True):
        options.enable_profiling, options.profile_file_prefix = True, str(folder / graph)
    with patch("onnxruntime.SessionOptions", side_effect=both):
        summarizer = Summarizer.load(folder / "model", beam)
    summarizer.summarize(read_json(folder / "documents.json")[:batch], check_language=False)
    del summarizer  # which closes the profiles
    times = Counter[str]()
    for path in [*folder.glob("read*.json"), *folder.glob("step*.json")]:
        for event in (event for event in read_json(path) if event["cat"] == "Node"):
            operation, shapes = event["args"]["op_name"], event["args"]["output_type_shape"]
            if path.name.startswith("read"):
                part = "encoder"
            elif next(iter(shapes[0].values()))[-1] > 10_000:
                part = "output layer"
            elif operation in ("MatMul", "Softmax", "DecoderMaskedMultiHeadAttention"):
                part = "attention"
            else:
                part = "decoder products" if operation == "MatMulIntegerToFloat" else "other"
            times[part] += event["dur"]
        path.unlink()
    _print_shares(case, times)


def main() -> None:
    paper = load_study("paper")
    with tempfile.TemporaryDirectory() as scratch:
        workload.prepare(paper, Path(scratch))
        profile_training(Path(scratch), paper)
        torch.set_num_threads(1)
        profile_decoding("decode_cpu_b64", Path(scratch), batch=32, beam=1)
        profile_decoding("decode_cpu_b1", Path(scratch), batch=1, beam=1)
        profile_decoding("decode_cpu_beam", Path(scratch), batch=8, beam=4)


if __name__ == "__main__":
    main()
