"""The AFL models, by the names that the config and `--model` use."""

from ratings.afl import state_space
from ratings.model import ModelSpec

MODELS = {
    "default": ModelSpec(
        "A Kalman filter over clubs and line-ups", state_space.StateSpace, state_space.Constants(), 2016
    ),
}
