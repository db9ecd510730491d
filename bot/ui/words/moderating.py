"""A server's defaults, and what else moderators do."""

from bot.tables.clock import Clock
from bot.ui.words import Sentence

TITLE = Sentence("This server's defaults")
SAVED = Sentence("Each change is saved at once. Tables that are already open keep their rules.")
PLAY_TO = Sentence("Play to {target}")
CLOCKS = {Clock.LIVE: Sentence("Live clock"), Clock.SLOW: Sentence("Slow clock")}
USE_STANDARD, USE_HOYLE = Sentence("Use standard rules"), Sentence("Use Hoyle")
AS_THE_SERVER = Sentence("the server's own")
ENDED = Sentence("Game {game} is ended, with no result. The channel is free.")

ENDED_GUEST = Sentence("Game {game} is ended, with no result.")
ASK_SEASON = Sentence(
    "Close season {season} and start season {next}? The leaderboard starts from zero. "
    "Past seasons, the all-time board and ratings are kept."
)
START_SEASON, NOT_NOW = Sentence("Start season {next}"), Sentence("Not now")
ALREADY_CLOSED = Sentence("Season {season} is already closed.")
SEASON_BEGUN = Sentence("Season {next} has begun. `/fives leaderboard season:{season}` shows the last one.")
SEASON_NEWS = Sentence(
    "Season {season} of All Fives is closed, and season {next} begins from zero. "
    "`/fives leaderboard season:{season}` shows how it finished."
)

NOTHING_TO_VOID = Sentence("This server has no result that still counts under that game number.")
ASK_VOID = Sentence("Strike game {game} from the boards and ratings? This cannot be undone.")
KEEP_IT = Sentence("Keep it")
VOID = Sentence("Game {game} is void. The boards and ratings no longer count it.")
ZONE = Sentence("Time zone: {zone}, where it is {now}. `/fives-admin settings timezone:` changes it.")
FIXED_OFFSET = Sentence("A fixed offset has no summer time. If your clocks change, give a city instead.")
NO_SUCH_ZONE = Sentence(
    "I can't tell which time zone that is. Give a large city, a country, or an offset such as `UTC+2`."
)
WHICH_ZONE = Sentence("That can mean different times: {zones}. Give one of those, or a large city near you.")
EXCLUDED = Sentence("{name} is kept off this server's boards, podiums and tournaments. Nothing is deleted.")
LET_BACK = Sentence("{name} is back on this server's boards, and may enter its tournaments.")
ALSO_EXCLUDED = Sentence("Also kept off: {names}")
