import numpy as np
import torch
from torch import nn

from iot_ids.arrays import Examples
from iot_ids.models import training
from iot_ids.models.guests import fit_guest
from iot_ids.settings import defaults

X = np.random.default_rng(0).normal(size=(64, 4)).astype(np.float32)
EXAMPLES, BUDGET = Examples(X, (X[:, 0] > 0).astype(int)), defaults().training_a.but(epochs=1)


def scores(module, budget=BUDGET):
    return fit_guest(module, EXAMPLES, EXAMPLES, 2, budget, seed=0)(X)


class Attending(nn.Module):
    def __init__(self):
        super().__init__()
        self.attention, self.head = nn.MultiheadAttention(4, 1), nn.Linear(4, 1)

    def forward(self, x):
        return self.head(self.attention(x[None], x[None], x[None])[0][0])


def test_attention_weights_from_elsewhere_are_forgotten():
    trained_elsewhere = Attending()
    with torch.no_grad():
        trained_elsewhere.attention.in_proj_weight.fill_(9)
    np.testing.assert_array_equal(scores(trained_elsewhere), scores(Attending()))


def test_a_flat_logit_trains_in_bfloat16_too(monkeypatch):
    monkeypatch.setattr(training, "gains_from_bfloat16", lambda network: True)
    module = nn.Sequential(nn.Linear(4, 1), nn.Flatten(0))
    np.testing.assert_allclose(scores(module, BUDGET.but(bfloat16=True)), scores(module), atol=0.01)
