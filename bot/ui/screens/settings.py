"""A server's defaults, a person's preferences, and what is stored about them."""

from discord import ButtonStyle

from bot.engine.rules import MAX_TARGET, MIN_TARGET
from bot.store.people import Preferences
from bot.store.servers import ServerSettings
from bot.tables.clock import Clock
from bot.ui.screen import Button, Option, Screen, Select, action, row
from bot.ui.screens.rules import CLOCKS, HOUSE_RULES, differences, title
from bot.ui.text import lines


def settings_screen(settings: ServerSettings) -> Screen:
    rules, clock = settings.rules, Clock(settings.clock)
    house = (Option(name, key, effect, getattr(rules, key)) for key, (name, effect) in HOUSE_RULES.items())
    targets = sorted({*range(MIN_TARGET, MAX_TARGET + 1, 10), rules.target})
    return Screen.of(
        lines(
            "## This server's defaults",
            f"{title(rules)} · playing to **{rules.target}** · {CLOCKS[clock]}",
            differences(rules),
            "-# Each change is saved at once. Tables that are already open keep their rules.",
        ),
        Select(
            action("set-rules"), "Turn house rules on or off", tuple(house), least=0, most=len(HOUSE_RULES)
        ),
        Select(
            action("set-target"),
            "Target",
            tuple(Option(f"Play to {n}", str(n), chosen=n == rules.target) for n in targets),
        ),
        row(
            *(
                Button(
                    f"{'✓ ' * (choice is clock)}{choice.title()} clock",
                    action("set-clock", choice),
                    ButtonStyle.primary if choice is clock else ButtonStyle.secondary,
                )
                for choice in Clock
            )
        ),
        row(
            Button("Use standard rules", action("set-preset", "standard")),
            Button("Use Hoyle", action("set-preset", "hoyle")),
        ),
    )


def preferences_screen(preferences: Preferences) -> Screen:
    dms, auto, listed = preferences
    return Screen.of(
        lines(
            "## Your preferences",
            "**DMs are on.** Your hand comes by DM."
            if dms
            else "**DMs are off.** Press My hand on the table.",
            "**Forced cards are played for you**, when only one is legal."
            if auto
            else "**You play every card yourself**, even a forced one.",
            "**You are on the public boards.**"
            if listed
            else "**You are off the public boards**, and only you can see your stats.",
            "-# These hold in every server.",
        ),
        row(
            Button(f"Turn DMs {'off' if dms else 'on'}", action("prefer", "dms", int(not dms))),
            Button(
                "I'll play forced cards" if auto else "Play forced cards for me",
                action("prefer", "auto", int(not auto)),
            ),
        ),
        row(
            Button(
                "Keep me off the boards" if listed else "Put me on the boards",
                action("prefer", "listed", int(not listed)),
            )
        ),
    )


def privacy_screen() -> Screen:
    return Screen.of(
        lines(
            "## What I store about you",
            "- Your Discord id, your username, and your name in each server where you have played.",
            "- Your games: where they were played, each move and its time, and the result.",
            "- Your totals and rating in each server.",
            "- Your preferences, the id of our DM channel, and the ids of a live game's messages.",
        ),
        "It all stays in one file on the computer of whoever hosts this bot, who can read it. "
        "I never read or keep what you write in chat.",
        row(
            Button("Export my data", action("export")),
            Button("Erase me", action("erase"), ButtonStyle.danger),
        ),
    )
