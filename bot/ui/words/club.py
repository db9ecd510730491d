"""The club's panel, finding an opponent, and seasons."""

from bot.club.finding import Missed
from bot.tables.clock import Clock
from bot.ui.words import Sentence

TITLE = Sentence("All Fives club")
WAITING = Sentence("**Waiting for a game:** {names}")
NOBODY_WAITING = Sentence("Nobody is waiting for a game. Be the first.")
WAITER = {Clock.LIVE: Sentence("{name} (live)"), Clock.SLOW: Sentence("{name} (slow)")}
UNDER_WAY = Sentence("**{count} game under way** {links}", "**{count} games under way** {links}")
SEASON = Sentence("**Season {season}**")
# What a season's podium ranks: its name, and how it is worked out.
PODIUM_BY = {
    "points": (Sentence("By points"), Sentence("All the points scored in games between people")),
    "rating": (Sentence("By rating"), Sentence("Of those who have played 5 games in the season")),
    "tournaments": (Sentence("By places in tournaments"), Sentence("10, 6, 4, 3, 2 and 1 for the first six")),
}
RANKS = Sentence("Season's podium: {how}")
ROLE_TAKEN = Sentence(
    "You have {role}, so I will mention you for games and tournaments. Press again to stop."
)
ROLE_DROPPED = Sentence("You no longer have {role}.")
ROLE_OUT_OF_REACH = Sentence("I can't give or take the club's role. Ask a moderator.")
ROLE_BUTTON = Sentence(
    "Members can't take it from the panel: I can't give it, or can't be sure that it grants nothing."
)
MAKE_ROLE = Sentence("Make a role that members can take")
ROLE_MADE = Sentence(
    "The club's role is now {role}. Members take it from the panel, so let it grant nothing."
)
ROLE_NOT_MADE = Sentence("I couldn't make a role. Check that I have **Manage Roles**, and try again.")
EMPTY_SEASON = Sentence("Nobody is on its podium yet.")

SETTINGS = Sentence("Club settings")
HOME = Sentence("The club's panel is in {channel}. Pin it, so that everyone finds it.")
NO_HOME = Sentence("There is no club channel, so I announce nothing unasked. `/fives-admin club` makes one.")
ROLE = Sentence("I mention {role} for tournaments, and at most once an hour when someone looks for a game.")
NO_ROLE = Sentence("To have a role mentioned for games and tournaments, use `/fives-admin club role:`.")
BAD_ROLE = Sentence(
    "Choose a role other than everyone, and turn on **Allow anyone to @mention this role** for it."
)
CALENDAR = Sentence("Times are those of {zone}. `/fives-admin settings timezone:` changes that.")
PODIUM = {True: Sentence("Daily podium each morning: on"), False: Sentence("Daily podium each morning: off")}
MONTHLY = {True: Sentence("New season each month: on"), False: Sentence("New season each month: off")}
FORGET_ROLE = Sentence("Mention no role")
CLOSE_CLUB = Sentence("Close the club")

SEASON_OVER = Sentence("Season {season} is over")
SEASON_NEXT = Sentence("Season {season} has begun, with everyone on 0 points.")
CHAMPIONS = Sentence("Past champions")
CHAMPION = Sentence("Season {season}: **{names}**")
SOMEONE, HIDDEN_CHAMPION = Sentence("Someone"), Sentence("Season {season}: a player who keeps off the boards")
NO_CHAMPIONS = Sentence("No season has had a champion yet.")
MORNING = Sentence("Yesterday's daily")

LINE = {
    Clock.LIVE: Sentence("{name} is looking for a live game, until {time}."),
    Clock.SLOW: Sentence("{name} is looking for a slow game, a move a day, until {time}."),
}
YOU_WAIT = Sentence(
    "You are on the list until {time}, and I will mention you. Play the daily or a computer meanwhile."
)
INSTEAD = {Clock.LIVE: Sentence("A live game instead"), Clock.SLOW: Sentence("A slow game instead")}
QUESTION = Sentence("{owner}, {taker} will play you. Are you ready? The offer ends {when}.")
NOT_NOW = Sentence("Not now")
ASKING = Sentence(
    "{name} has waited a while, so I am asking them first. If they have not said yes {when}, you take their "
    "place on the list."
)
MATCHED = Sentence("You have a game. The table is opening.")
MATCH = Sentence("{people}, your game has begun in {channel}.")
MATCH_BY_DM = Sentence("{people}, your game has begun. Play it by DM, or with this button.")
RAN_OUT = Sentence("Your offer of a game in {channel} has run out. `/fives find` puts you back on the list.")
DESERTED = Sentence(
    "The person who accepted your offer in {channel} can no longer play. You are back on the list."
)
STOPPED = Sentence("You are off the waiting list.")
THREAD = Sentence("{owner} v {taker} · match {number}")

REASONS = {
    Missed.GONE: Sentence("That offer is no longer open. `/fives find` puts you on the list."),
    Missed.OWN: Sentence("That is your own offer. I will mention you when someone accepts it."),
    Missed.NOT_YOURS: Sentence("That button is for the person who was waiting."),
    Missed.PLAYING: Sentence("You are in a live game already, which `/fives games` shows. Finish it first."),
    Missed.PROMISED: Sentence("You have a match already, which is waiting for a yes."),
}
