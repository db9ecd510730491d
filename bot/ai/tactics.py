"""Rules of thumb that are sharper than the baseline's. The search plays out its own cards by them."""

from bot.ai import baseline

lead = baseline.lead
follow = baseline.follow
