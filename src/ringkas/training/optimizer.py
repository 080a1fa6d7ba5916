"""Adam, or Muon for the layers' matrices with Adam for the rest, on a warm-up schedule.

`torch.optim`'s classes import the compiler, which takes longer than a demo model's first epoch,
and its Muon always multiplies in bf16, which most CPUs have to emulate.
"""

from collections import defaultdict

import torch
from torch import Tensor
from torch.optim.adam import adam

from ringkas.config.learning import Training
from ringkas.training.objective import Network

_MUON_MOMENTUM = 0.95
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # the published coefficients of Muon (Jordan, 2024)


def learning_rate(settings: Training, width: int, step: int) -> float:
    """The rate of update number `step`, counted from 1."""
    warmup = settings.warmup_steps
    peak = settings.learning_rate or float((width * warmup) ** -0.5)
    if step <= warmup:
        return peak * step / warmup
    if settings.schedule == "linear":
        return peak * (settings.max_steps + 1 - step) / (settings.max_steps + 1 - warmup)
    return peak * float((warmup / step) ** 0.5)


def _orthogonalize(matrices: Tensor) -> Tensor:
    if matrices.shape[1] > matrices.shape[2]:
        return _orthogonalize(matrices.mT).mT
    a, b, c = _NEWTON_SCHULZ
    x = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x


class Optimizer:
    def __init__(self, network: Network, settings: Training, bf16: bool) -> None:
        self._network, self._settings = network, settings
        self._muon_dtype = torch.bfloat16 if bf16 else torch.float32
        self._adam: dict[str, Tensor] = {}
        self._muon: dict[torch.Size, dict[str, Tensor]] = defaultdict(dict)
        self.state: dict[str, Tensor] = {}
        for name, parameter in network.named_parameters():
            self.state[f"mean.{name}"] = torch.zeros_like(parameter)
            if settings.optimizer == "muon" and ".layers." in name and parameter.dim() == 2:
                self._muon[parameter.shape][name] = parameter
            else:
                self._adam[name] = parameter
                self.state[f"square.{name}"] = torch.zeros_like(parameter)
                self.state[f"steps.{name}"] = parameter.new_zeros(())

    @torch.no_grad()
    def update(self, step: int) -> None:
        rate = learning_rate(self._settings, self._network.shape.width, step)
        if limit := self._settings.max_gradient_norm:
            torch.nn.utils.clip_grad_norm_(self._network.parameters(), limit)
        adam(
            list(self._adam.values()),
            _gradients(self._adam),
            self._states("mean", self._adam),
            self._states("square", self._adam),
            [],
            self._states("steps", self._adam),
            fused=True,
            amsgrad=False,
            beta1=self._settings.adam_betas[0],
            beta2=self._settings.adam_betas[1],
            lr=rate,
            weight_decay=0,
            eps=self._settings.adam_epsilon,
            maximize=False,
        )
        for shape, parameters in self._muon.items():
            ahead = [
                gradient.lerp_(mean.lerp_(gradient, 1 - _MUON_MOMENTUM), _MUON_MOMENTUM)
                for gradient, mean in zip(
                    _gradients(parameters), self._states("mean", parameters), strict=True
                )
            ]
            updates = _orthogonalize(torch.stack(ahead).to(self._muon_dtype))
            for parameter, update in zip(parameters.values(), updates, strict=True):
                # Scaled to the size of an Adam update, so that one learning rate serves both.
                parameter.sub_(update, alpha=rate * 0.2 * max(shape) ** 0.5)

    def _states(self, kind: str, parameters: dict[str, Tensor]) -> list[Tensor]:
        return [self.state[f"{kind}.{name}"] for name in parameters]


def _gradients(parameters: dict[str, Tensor]) -> list[Tensor]:
    return [parameter.grad for parameter in parameters.values() if parameter.grad is not None]
