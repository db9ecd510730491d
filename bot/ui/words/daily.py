"""The daily, its board, and challenges."""

from bot.club.daily.refusal import WhyNot
from bot.ui.words import Sentence

DAILY, CHALLENGE = Sentence("The daily, {day}"), Sentence("Challenge")
SHUFFLING = Sentence("Shuffling, to find five deals worth playing. This starts by itself in a few seconds.")
DEAL_OF = Sentence("Deal {deal} of {deals}")
CLOSES = Sentence("closes {when}")
NOT_IN_THESE_DEALS = Sentence("These deals have no hints and no resigning. `/fives hand` shows yours.")
PITCH = Sentence("Five hands, the same for everyone. Every point counts.")
CHALLENGE_PITCH = Sentence("Five hands, the same for you both. Every point counts.")
DUPLICATE_PITCH = Sentence("Single hands, the same for every entrant. Beat them on as many as you can.")
HASH, SECRET = Sentence("Secret's SHA-256 {hash}"), Sentence("Secret {secret}")
HOW = Sentence(
    "## How these deals work\n"
    "Single hands against the hard computer, with no clock, no hints and no taking back. A deal's score "
    "is your points less the computer's. **Par** is what the computer scores from your seat. Everyone gets "
    "the same cards, and the same answers to the same moves.\n"
    "The rules are those below, but each deal starts from 0 and ends with its hand."
)
SCORE = Sentence("{square} You **{score}** · par {par}")
FINISHED_EARLY = Sentence("The hand was finished early.")
SO_FAR = Sentence("So far: **{total}**, against a par of {par}")
DEAL_SCORE = Sentence("{square} Deal {deal}: **{score}** · par {par}")
TOTAL = Sentence("Total **{total}** · par {par}")
OVER_PAR = Sentence("{count} point better than par", "{count} points better than par")
UNDER_PAR = Sentence("{count} point short of par", "{count} points short of par")
AT_PAR = Sentence("level with par")
PLACE = Sentence("Place in this server: **{place}** of {count}")
NO_PLACE = Sentence("Use `/fives daily` in a server to join its board.")
STREAK = Sentence("Streak: **{count} day**", "Streak: **{count} days**")
NEXT_DAY = Sentence("New deals at {time}, {when}")
SHARED = Sentence("Shared")
SHARE_LINE = Sentence("{squares} {name} made {total} in the All Fives daily of {day}.")
NOT_SHARED = Sentence(
    "Discord did not take the post, so nothing was shared. Try again, or in another channel."
)
ALREADY_SHARED = Sentence("You have shared this day already.")
REVIEW = Sentence("Review of your deals")
FORM = Sentence(
    "Daily: a streak of {streak}, and {average} against par in {count:,} day",
    "Daily: a streak of {streak}, and {average} against par on average over {count:,} days",
)

BOARD = Sentence("Daily board")
SPANS = {
    "today": Sentence("Today"),
    "yesterday": Sentence("Yesterday"),
    "month": Sentence("Month"),
    "last_month": Sentence("Last month"),
}
DAY_AND_PAR = Sentence("{day} · par {par}")
MONTH = Sentence(
    "{month} · each person's best {days} days, each counted once it closes. Par earns {points}, and no day "
    "less than 0"
)
DAYS = Sentence("{count} day", "{count} days")
NOBODY = Sentence("Nobody here is on this board. `/fives daily` deals today's five hands.")
GAMES_BOARD, SEE_THE_DEALS = Sentence("Games"), Sentence("See the deals")

DEAL, ANOTHER_DAY = Sentence("Deal {deal}"), Sentence("Another day")
PAR, YOURS = Sentence("par {par}"), Sentence("you {score}")
FOUND, FOUND_BY = Sentence("In this server: {scores}"), Sentence("{count} made {score}")
CANDIDATES = Sentence("The deals are this secret's candidates {numbers}.")
YOU_HELD, COMPUTER_HELD = Sentence("You: {cards}"), Sentence("Computer: {cards}")
YOUR_LINE, PAR_LINE = Sentence("You"), Sentence("Par")
BIDS = {"stand": Sentence("stand"), "beg": Sentence("beg"), "give": Sentence("give"), "run": Sentence("run")}
AFTER_A_RUN = Sentence("A run turns {card}, and brings you {yours} and the computer {theirs}.")
SETTLED = Sentence("settled {points}")
LEGEND = Sentence("Your seat's bid or card, then the computer's. The arrow starts at whoever went first.")

BEST, BEST_LINE = Sentence("best {score}"), Sentence("Best")
BEST_BY = Sentence("The best line is that of {name}.")
CHOOSE_A_DEAL, ALL_OF_THEM = Sentence("See a deal"), Sentence("All the deals")
COSTLIEST = Sentence("Costliest deal")
OWN_ORDER = Sentence("The deals are numbered as you met them.")
WHOM = Sentence(
    "Five fresh deals for two. You each play when you like within three days, and I post the result here."
)
CHOOSE_A_FRIEND = Sentence("Choose a friend")
CHALLENGED = Sentence("I am posting your challenge to {name} here. You can play your deals now.")
AGAINST = Sentence("Challenge: {name}")
INVITATION = Sentence("{friend}, {name} challenges you to five deals of All Fives, the same for you both.")
TO_ACCEPT = Sentence("Press Play to accept. Time runs out {when}.")
ACCEPTED = Sentence("It is accepted. You each press Play when you like. Time runs out {when}.")
DECLINED, LAPSED = Sentence("It was declined."), Sentence("It was not accepted in time.")
WITHDRAWN = Sentence("It was withdrawn.")
YOU_WITHDREW = Sentence("You withdrew the challenge.")
THEY_DECLINED = Sentence("{name} declined your All Fives challenge, so it has no result.")
REMINDER = Sentence("Your All Fives challenge with {name} runs out {when}, and you have deals left to play.")
RESULT_IF_ACCEPTED = Sentence(
    "It has not been accepted yet. If it is, I post the result in {channel}. If it is declined, I tell you."
)
YOU_DECLINED = Sentence("You declined the challenge.")
RESULT_TO_COME = Sentence("I post the result in {channel} when you have both finished, or {when}.")
WON = Sentence("{winner} beat {loser} in their All Fives challenge.")
WON_UNOPPOSED = Sentence("{winner} won the All Fives challenge, which {loser} did not finish.")
TIED = Sentence("{first} and {second} tied their All Fives challenge.")
NEITHER = Sentence("Neither {first} nor {second} finished their All Fives challenge.")
NOT_A_FRIEND = Sentence("Choose another person who can see this channel.")

REFUSALS = {
    WhyNot.NOT_YOURS: Sentence("That is for someone else. `/fives daily` deals your own hands."),
    WhyNot.CLOSED: Sentence("Those deals can no longer be played. `/fives daily` deals today's."),
    WhyNot.SPENT: Sentence("You erased today's attempt, and a day has only one. Come back tomorrow."),
    WhyNot.SPENT_FOR_GOOD: Sentence("You erased your attempt at these deals, and there is only one."),
    WhyNot.UNFINISHED: Sentence("Finish all the deals first."),
    WhyNot.STILL_SECRET: Sentence(
        "Deals stay secret while anyone may play them: a day's until an hour after it ends."
    ),
    WhyNot.ALREADY_CHALLENGED: Sentence("You two have a challenge open. `/fives games` lists it."),
    WhyNot.JUST_DECLINED: Sentence(
        "They declined your last challenge. Ask again when its three days are up."
    ),
    WhyNot.TOO_MANY_CHALLENGES: Sentence("Three challenges of yours are open. Wait until one of them ends."),
    WhyNot.ALREADY_ACCEPTED: Sentence("That challenge has been accepted. Press Play to carry on."),
}
