"""The AFL models, by the names that the config and `--model` use."""

from ratings.afl import elo, stack
from ratings.model import ModelSpec

MODELS = {
    "default": ModelSpec("A state-space model, Elo and player profiles, stacked", stack.Stack, stack.Constants(), 2016),
    "elo": ModelSpec("Elo on final scores alone", elo.Elo, elo.Constants(), 2016),
}
