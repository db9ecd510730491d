"""The former home of `skip_if_damaged`."""

from bot.store import skip_if_damaged

__all__ = ["skip_if_damaged"]
