from tests.bot.intake.desk import desk

__all__ = ["desk"]
