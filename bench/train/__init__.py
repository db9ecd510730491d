"""Trains the policy of the `expert` level: see docs/computer.md."""

import bot.ai.learned  # noqa: F401  It limits numpy to one thread, so it must load before numpy does.
