"""Finished games: the list of them, a replay, and the record."""

from bot.ui.words import Sentence

YOURS, HERE = Sentence("Your finished games"), Sentence("Games finished in this channel")
MY_GAMES, THIS_CHANNEL = Sentence("My games"), Sentence("This channel's games")
NONE_YET = Sentence("None yet. `/fives new` opens a table.")
NEWER, OLDER = Sentence("Newer"), Sentence("Older")
VOIDED, ABORTED, NO_RESULT, CASUAL = (
    Sentence("voided"),
    Sentence("aborted"),
    Sentence("no result"),
    Sentence("casual"),
)

THE_DEAL = Sentence("Game {game} · hand {hand}, the deal")
AFTER_BIDDING = Sentence("Game {game} · hand {hand}, after the bidding")
TRICK = Sentence("Game {game} · hand {hand}, trick {trick}")
FINISHED = Sentence("Game {game} · hand {hand}, finished early")
DISCARDED = Sentence("discarded {cards}")
STEPS = (Sentence("« Hand"), Sentence("‹ Trick"), Sentence("Trick ›"), Sentence("Hand »"))

RECORD = Sentence("The record of game {game}: its seed and every move. Verify deals the game again from it.")
UNSOUND, SOUND = Sentence("✗ Game {game} does not verify"), Sentence("✓ Game {game} verifies")
TELL_THE_HOST = Sentence("Please give its record to the bot's host: `all-fives verify` names the fault.")
CHECKED = Sentence(
    "Its seed deals the cards that were played, its {count:,} move follow the rules, "
    "and they give its score. The seed's hash is the one that was on show before play:",
    "Its seed deals the cards that were played, its {count:,} moves follow the rules, "
    "and they give its score. The seed's hash is the one that was on show before play:",
)
INDEPENDENT = Sentence(
    "That was my own check. For one that does not rely on me, put the seed into any SHA-256 tool, as "
    "hexadecimal bytes, and compare the hash. The page `docs/records.md` in this bot's source, which "
    "its host can give you, shows how to deal the cards again in six lines of Python."
)
NO_RECORD = Sentence("You have not finished a game here. `/fives new` opens a table.")
NOT_YOURS = Sentence("A review is of your own decisions, and you did not play in that game. Try Replay.")
