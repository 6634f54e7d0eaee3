"""Which model a competition uses, with the constants that `tune` has stored for it, if any."""

import json
from dataclasses import asdict, dataclass, replace

from bot.config import Competition, Config
from bot.errors import UserError, hint
from bot.sports import Sport, sport_of
from bot.store import Store
from ratings.model import Model, ModelSpec


@dataclass(frozen=True)
class Choice:
    """A model by name, with the constants now in force."""

    sport: Sport
    name: str
    spec: ModelSpec

    def build(self) -> Model:
        return self.spec.build(self.spec.constants)


def choose(store: Store, sport: Sport, name: str) -> Choice:
    if name not in sport.models:
        raise UserError(f"there is no {sport.name} model called {name}; {hint(name, sport.models)}")
    spec = sport.models[name]
    if row := store.row("SELECT * FROM tunings WHERE sport = ? AND model = ?", [sport.name, name]):
        # A later release may have dropped a constant. The rest still apply.
        tuned = {key: value for key, value in json.loads(row["constants"]).items() if hasattr(spec.constants, key)}
        spec = replace(spec, constants=replace(spec.constants, **tuned), tuned_through=row["tuned_through"])
    return Choice(sport, name, spec)


def configured(store: Store, config: Config, competition: str, name: str | None = None) -> Choice:
    """The named model, or else the one that `run` uses for this competition."""
    return choose(store, sport_of(competition), name or config.competitions.get(competition, Competition()).model)


def save(store: Store, choice: Choice) -> None:
    """Put a choice's constants in force. A running bot takes them up within seconds."""
    row = [choice.sport.name, choice.name, json.dumps(asdict(choice.spec.constants)), choice.spec.tuned_through]
    store.run("INSERT OR REPLACE INTO tunings VALUES (?, ?, ?, ?)", row)


def reset(store: Store, choice: Choice) -> None:
    """Go back to the built-in constants."""
    store.run("DELETE FROM tunings WHERE sport = ? AND model = ?", [choice.sport.name, choice.name])
