"""Tournaments."""

from bot.club.entries import Barred
from bot.club.times import BadTime
from bot.store.tournaments import Close
from bot.ui.words import Sentence

DEFAULT_NAME = Sentence("All Fives tournament")
COMPUTER = Sentence("Computer {number}")
THREAD = Sentence("{name} #{tournament} · round {round} · table {table}")

SWISS, DUPLICATE = Sentence("Swiss"), Sentence("Duplicate, {deals} deals")
NOT_RATED = Sentence("not rated, since friends can tell each other the cards")
DUPLICATE_PITCH = Sentence(
    "Everyone plays the same deals against the hard computer, in private and when they like. On each deal "
    "you score for every entrant whom you beat."
)
OPENS = Sentence("Opens {time}, {when}, for {count} day.", "Opens {time}, {when}, for {count} days.")
OPEN_UNTIL = Sentence("Closes {time}, {when}. Scores are secret until then.")
CHOOSING = Sentence("I am choosing its deals.")
FINISHED = Sentence("**{count} has finished:** {names}", "**{count} have finished:** {names}")
YET_TO_FINISH = Sentence("**{count} yet to finish:** {names}", "**{count} yet to finish:** {names}")
NEXT_TOURNAMENT = Sentence("**{name}** starts {when}.")
TOURNAMENT_ON = Sentence("**{name}** is in round {round} of {rounds}.")
DUPLICATE_ON = Sentence("**{name}** is open, and closes {when}.")
ALSO_OPEN = Sentence("Also open")
ROUNDS = Sentence("{count} round", "{count} rounds")
ROUND_LIMIT = Sentence("{minutes} minutes a round")
WEEKLY = Sentence("every week")
STARTS = Sentence("Starts {time}, {when}. Join, and your hands come to you by DM.")
ENTRANTS = Sentence("**{count} entrant:** {names}", "**{count} entrants:** {names}")
AND_MORE = Sentence("{count} more", "{count} more")
NEEDS_MORE = Sentence("It needs {fewest} entrants to start.")
ROUND = Sentence("**Round {round} of {rounds}**")
NEXT_ROUND = Sentence("Round {round} begins {when}.")
LATE_ENTRY = Sentence("You can still join.")
CLOSED = {
    Close.PLAYED: Sentence("**Final standings**"),
    Close.CANCELLED: Sentence("A moderator cancelled this tournament."),
    Close.TOO_FEW: Sentence("This tournament was called off, because too few took part."),
    Close.SERIES_CANCELLED: Sentence("A moderator cancelled this tournament. It will not be held again."),
    Close.SERIES_LAPSED: Sentence(
        "Too few took part in this tournament for two weeks running, so it will not be held again."
    ),
    Close.RESTORED: Sentence("This tournament was called off when the bot was restored from a backup."),
}
VERSUS = Sentence("{first} v {second}")
BEAT = Sentence("{winner} beat {loser}")
DREW = Sentence("{first} drew with {second}")
NO_POINT = Sentence("No point for {first} or {second}")
BYE = Sentence("{first} has a bye")
STILL_PLAYING = Sentence("{count} game is under way: {links}", "{count} games are under way: {links}")
NO_THREAD = Sentence("by DM")
LEFT = Sentence("withdrawn")
TIES = Sentence(
    "A win or a bye is 1 point. Ties are broken by Buchholz (the opponents' points, with a stand-in for a "
    "round not played), then by points margin: the figures in brackets."
)
COLUMNS = tuple(map(Sentence, ("Place", "Name", "Username", "Points", "Buchholz", "Margin")))

DUPLICATE_COLUMNS = (*COLUMNS[:3], Sentence("Percentage"), Sentence("Total"))
PERCENTAGE = Sentence("{percent:.1f}%")
MATCHPOINTS = Sentence(
    "On each deal, 100% beats every other entrant. A tie counts half, and a deal not played 0."
)
CHAMPION = Sentence("{names} wins {tournament}", "{names} share {tournament}")
NO_CHAMPION = Sentence("{tournament} ends with no winner")
ALT_STEP = Sentence("Place {place}: {name}, with {score}.")
POINTS = Sentence("{points} point", "{points} points")
TITLES = Sentence("🏆 **{count} tournament title:** {names}", "🏆 **{count} tournament titles:** {names}")

ABSENT = Sentence(
    "{people} made no move in round {round} of {tournament}, and is withdrawn.",
    "{people} made no move in round {round} of {tournament}, and are withdrawn.",
)
BACK = Sentence("I'm back")

HANDS_COME_HERE = Sentence("You are in **{tournament}** in {channel}. Your hands will come here.")
NO_DMS = Sentence(
    "⚠ I could not send you a DM. Allow DMs from this server, or be here when it starts: I will mention you, "
    "and **My game** shows your hand."
)
GOES_ON = Sentence("It was interrupted, and goes on {time}, {when}.")
CREATED = Sentence(
    "Your tournament starts {time}, {when}. Press **Join** on its post to play in it yourself."
)
CREATED_DUPLICATE = Sentence(
    "Your tournament opens {time}. Press **Play** on its post to play in it yourself."
)
NONE_YET = Sentence(
    "This server has no tournament yet. A moderator can make one with `/fives-admin tournament`."
)
BAD_NUMBER = Sentence("`{option}` must be from {least} to {most}.")
STARTING = Sentence("The tournament is starting.")
CANCELLED = Sentence("The tournament is cancelled.")

YOU_MAY_JOIN = Sentence("You are not in this tournament. Press **Join** to enter.")
YOU_MAY_PLAY = Sentence("Press **Play** to enter.")
YOUR_DEALS_OPEN = Sentence("You are in. The deals open {when}, and I will tell you.")
YOU_HAVE_DEALS = Sentence("You are in, and have deals left to play.")
YOU_FINISHED = Sentence("You have finished. The standings come at the close.")
RESULT_AT_CLOSE = Sentence("I post the standings in {channel} {when}.")
YOU_STAY = Sentence("You are entered every week, until you leave or miss one.")
STAY = {False: Sentence("Enter me every week"), True: Sentence("Only this week")}
YOU_WATCH = Sentence("You are not in this tournament.")
YOU_ARE_IN = Sentence("You are in. Your first hand comes {when}.")
YOU_PLAY = Sentence("Your game against {opponent} is under way. Press **My game** to see your hand.")
YOU_ARE_OUT = Sentence("You are withdrawn. Press **Join** to play again from the next round.")
YOU_LEAVE_AFTER = Sentence(
    "You are withdrawn from later rounds. Your game is still yours to finish or resign."
)
YOU_WAIT = Sentence("You are in. The next round begins a minute after this one's last game ends.")
YOU_WAIT_UNTIL = Sentence("You are in. The next round begins {when}.")
YOU_ARE_DONE = Sentence("You have no game left. The podium follows the last one.")
YOU_HAVE_A_BYE = Sentence("You have a bye this round, which is worth 1 point.")
YOUR_PLACE = Sentence("You: {line}")

PLACES = Sentence("Places {first} to {last}")
MANAGE = Sentence("Name the result of a game of this round, or remove an entrant.")
# Each question, and what it adds if it bears on other people.
ASK_CANCEL = (
    Sentence("Cancel {tournament}? It will have no winner. Any games under way go on as ordinary games."),
    Sentence(
        "{count} other person has entered, and will be told.",
        "{count} other people have entered, and will be told.",
    ),
)
THIS_WEEK = Sentence("Cancel this week")
ASK_START = (
    Sentence("Start {tournament} now?"),
    Sentence(
        "{count} other person has entered, and may not be ready.",
        "{count} other people have entered, and may not be ready.",
    ),
)
ASK_CLOSE = (
    Sentence("Close {tournament} now? Nobody can play after that."),
    Sentence(
        "{count} entrant has deals left, which score nothing.",
        "{count} entrants have deals left, which score nothing.",
    ),
)
ASK_CLOSE_UNPLAYED = (
    Sentence("Close {tournament} now? Too few have played for a result, so this calls it off."),
    ASK_CLOSE[1],
)
CLOSING = Sentence("The tournament is closing. Its podium follows in its channel.")
NOT_NOW = Sentence("Not now")
AS_IT_STANDS, AFTERWARDS = Sentence("As it stands"), Sentence("Afterwards")
FORM_TITLE, FORM_NAME, FORM_STARTS = Sentence("Edit the tournament"), Sentence("Name"), Sentence("Starts")
FORM_ROUNDS, FORM_TARGET, FORM_DAYS = Sentence("Rounds"), Sentence("Target"), Sentence("Days open")
FORM_ZONE, FORM_ANY_ROUNDS = (
    Sentence("Such as fri 19:30, in {zone}"),
    Sentence("Leave it empty to suit the field"),
)
EDITED = Sentence("The tournament is changed, and keeps its entrants.")
NOT_EDITED = Sentence("Nothing was changed. You typed: {typed}")
NAME_TOO_LONG = Sentence("That name has {length} characters, and the most is {most}. Shorten it.")
NOT_FOR_THIS_FORMAT = Sentence("`{option}` is only for `format:{format}`.")
TOO_FEW_DAYS = Sentence("That many days have gone by already. Press **Close now** to end it.")
ASK_RESULT = Sentence("Who gets the point for {first} v {second}? If the game is still on, this ends it.")
NOBODY = Sentence("Nobody")
HALF_EACH = Sentence("Half each")
RULED = Sentence("The result is saved, and the standings follow it.")
ASK_REMOVE = Sentence("Remove {name}? They lose any game under way, and cannot join again.")
KEEP_THEM = Sentence("Keep them")
REMOVED = Sentence("The entrant is removed.")

REASONS: dict[Barred | BadTime, Sentence] = {
    Barred.UNKNOWN: Sentence("That is not part of a tournament here. Try `/fives tournament`."),
    Barred.OVER: Sentence("This tournament is over. `/fives tournament` shows the next, if there is one."),
    Barred.TOO_MANY_OPEN: Sentence("This server has five tournaments open already. Cancel one first."),
    Barred.FULL: Sentence("This tournament is full, with {most} entrants."),
    Barred.TOO_LATE: Sentence("This tournament is past half way, so it is too late to join."),
    Barred.REMOVED: Sentence("A moderator removed you from this tournament."),
    Barred.NOT_ENTERED: Sentence("You are not in this tournament."),
    Barred.TOO_FEW: Sentence("It needs three entrants, and one of them a person. Press **Join** to be one."),
    Barred.NOT_OPEN: Sentence("This tournament has not opened yet."),
    Barred.EXCLUDED: Sentence("A moderator keeps you out of this server's tournaments."),
    Barred.STALE: Sentence(
        "The standings have changed since I asked, so nothing was done. Here is how they are now."
    ),
    Barred.PLAN_CHANGED: Sentence("The tournament has changed since you opened that form. Edit it again."),
    Barred.STARTED: Sentence("This tournament has started already."),
    BadTime.UNREADABLE: Sentence(
        "I could not read that as a time. Try `20:00`, `8pm`, `in 30m`, `fri 19:30` or a Discord timestamp. "
        "I read times in {zone}."
    ),
    BadTime.PAST: Sentence("That time is past: it is {now} in {zone}. Add a day, as in `tomorrow 20:00`."),
    BadTime.TOO_FAR: Sentence("That time is more than a year away. Choose a nearer one."),
    BadTime.NO_HOUR: Sentence("That is ambiguous: it names a day but no time. Add one, as in `fri 19:30`."),
    BadTime.AM_OR_PM: Sentence(
        "That time is ambiguous: morning or evening? Write it like `7:30am`, `7:30pm` or `19:30`."
    ),
    BadTime.DAY_OR_MONTH: Sentence(
        "That date is ambiguous: day or month first? Write it like `3 Apr 20:00`."
    ),
    BadTime.CLOCKS_CHANGE: Sentence(
        "That time is ambiguous: the clocks change then in {zone}, so it comes twice or not at all. "
        "Choose another."
    ),
    BadTime.TIME_OR_WAIT: Sentence(
        "That is ambiguous: a time of day, or a wait? Write it like `14:00` or `in 2h`."
    ),
    BadTime.WHICH_DATE: Sentence(
        "That is ambiguous: it fits more than one date. Write the date out, as in `3 November 20:00`."
    ),
    BadTime.WHICH_NIGHT: Sentence(
        "That is ambiguous: the night before that day, or the night after? "
        "Write it like `fri 23:59` or `sat 00:30`."
    ),
    BadTime.NO_SUCH_DATE: Sentence("The calendar has no such date. Check the day and the month."),
    BadTime.WRONG_WEEKDAY: Sentence("That date falls on another day of the week. Give just one of the two."),
    BadTime.WHICH_ZONE: Sentence(
        "I cannot tell which time zone that is. Write it like `UTC-5` or `America/New_York`, "
        "or leave it out for {zone}."
    ),
    BadTime.ZONE_OUT_OF_SEASON: Sentence(
        "That zone goes by another name on that date, because of summer time, so I could be an hour out. "
        "Write it like `ET`, `Europe/Madrid` or `UTC+2`."
    ),
}
