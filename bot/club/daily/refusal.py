"""Why the daily, or a challenge, says no."""

from enum import Enum

from bot.sentences import Sentence


class WhyNot(Enum):
    NOT_YOURS = Sentence("That is for someone else. `/fives daily` deals your own hands.")
    CLOSED = Sentence("Those deals can no longer be played. `/fives daily` deals today's.")
    SPENT = Sentence("You erased today's attempt, and a day has only one. Come back tomorrow.")
    SPENT_FOR_GOOD = Sentence("You erased your attempt at these deals, and there is only one.")
    UNFINISHED = Sentence("Finish all the deals first.")
    STILL_SECRET = Sentence(
        "Deals stay secret while anyone may play them: a day's until an hour after it ends."
    )
    ALREADY_CHALLENGED = Sentence("You two have a challenge open. `/fives games` lists it.")
    JUST_DECLINED = Sentence("They declined your last challenge. Ask again when its three days are up.")
    TOO_MANY_CHALLENGES = Sentence("Three challenges of yours are open. Wait until one of them ends.")
    ALREADY_ACCEPTED = Sentence("That challenge has been accepted. Press Play to carry on.")
