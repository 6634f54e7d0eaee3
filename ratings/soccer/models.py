"""The soccer models that the config and `--model` can name."""

from ratings.model import ModelSpec
from ratings.soccer.model_one import TUNED_THROUGH, ModelOne, ModelOneConstants

_MODEL_ONE = ModelSpec("The paper's Model 1: plus-minus ratings alone", ModelOne, ModelOneConstants(), TUNED_THROUGH)

MODELS: dict[str, ModelSpec] = {"default": _MODEL_ONE, "plus-minus": _MODEL_ONE}
