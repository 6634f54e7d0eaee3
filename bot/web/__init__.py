"""The read-only pages and feeds. They read the store and nothing else, so no visitor can slow a tip."""

from bot.web.app import create_app
from bot.web.server import serving

__all__ = ["create_app", "serving"]
