"""Bookmakers' prices as probabilities."""


def fair(*prices: float) -> list[float]:
    """The chances implied by the decimal odds on every outcome: their inverses, scaled to add up to 1."""
    inverses = [1 / price for price in prices]
    return [inverse / sum(inverses) for inverse in inverses]
