"""What a game takes from the settings, and from the people who are remembered."""

from pickpocket.snaffle.rules import INITIALS, RULE_NAMES, HouseRules
from pickpocket.system.roster import FIRST_RATING, free_colour

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.rules import Game, Player
    from pickpocket.system.roster import Profile, Roster
    from pickpocket.system.storage import Settings

_SAFE_LETTERS = 3  # for each step of a handicap


def house_rules(settings: "Settings") -> HouseRules:
    rules = HouseRules()
    for name in RULE_NAMES:
        if settings[name] != getattr(rules, name):
            setattr(rules, name, settings[name])
    return rules


def give_handicap(player: "Player", steps: int) -> None:
    player.bonus, player.head, player.safe = steps, steps, steps * _SAFE_LETTERS


def _known(game: "Game", roster: "Roster") -> "list[tuple[Player, Profile]]":
    known = []
    for player in game.players:
        profile = not player.level and roster.find(player.initials, INITIALS)
        if profile:
            known.append((player, profile))
    return known


def recall(game: "Game", roster: "Roster") -> None:
    """Give everybody a colour, and a computer that adapts the rating of those it plays."""
    known = _known(game, roster)
    ratings = [profile.rating for _, profile in known] or [FIRST_RATING]
    wishes = [(player, profile.colour) for player, profile in known]
    people = [player for player, _ in known]
    wishes += [(player, seat) for seat, player in enumerate(game.players) if player not in people]
    taken: list[int] = []
    for player, colour in wishes:
        player.colour = free_colour(colour, taken)
        player.rating = sum(ratings) // len(ratings)
        taken.append(player.colour)
