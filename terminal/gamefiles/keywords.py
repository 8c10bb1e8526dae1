"""The words that mean something in a table, in English and Russian."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from terminal.rules.body.conditions import DEAD, DOWN, HELPLESS, WOUNDED
from terminal.rules.game import ARMED, SURROUNDED, SURROUNDING, UNARMED, Language
from terminal.rules.lookalikes import Spellings, mended, plain
from terminal.rules.names import fold

Meaning = TypeVar("Meaning")

PRIVATE = "#"
"""Starts the name of a column, sheet or file that is the master's own."""

_JOINERS = str.maketrans("_-", "  ")
_CLOSERS = " .:*?"


def loosely(word: str) -> str:
    """Normalise a word for matching, so that `Opponent weapon:` equals `opponent_weapon`."""
    return fold(_bare(mended(word)))


def _bare(word: str) -> str:
    return plain(word).translate(_JOINERS).strip().rstrip(_CLOSERS)


class Keywords(Generic[Meaning]):
    """Each meaning has its English spelling, then its Russian one, then any others."""

    def __init__(self, spellings: Mapping[Meaning, Iterable[str]]) -> None:
        self.spellings = {meaning: tuple(words) for meaning, words in spellings.items()}
        self.known: dict[str, str] = {}
        self._meanings: dict[str, Meaning] = {}
        for meaning, words in self.spellings.items():
            for word in words:
                loose = loosely(word)
                self.known[loose], self._meanings[loose] = word, meaning
        self._spellings = Spellings(self._meanings)

    def meaning(self, word: str) -> Meaning | None:
        return self._meanings.get(self._spellings.only(_bare(word)))

    def has_exactly(self, word: str) -> bool:
        return fold(word.translate(_JOINERS)).rstrip(_CLOSERS) in self._meanings

    def spelt(self, meaning: Meaning, language: Language) -> str:
        """The Russian spelling for Russian, and the English one for every other language."""
        english, russian, *_ = self.spellings[meaning]
        return russian if language == "ru" else english

    def choices(self, language: Language) -> list[str]:
        return [self.spelt(meaning, language) for meaning in self.spellings]


TABLES = Keywords(
    {
        "skills": ("skills", "навыки"),
        "weapons": ("weapons", "оружие"),
        "characters": ("characters", "персонажи"),
        "drugs": ("drugs", "препараты"),
        "effects": ("effects", "эффекты"),
    }
)
YES_NO = Keywords(
    {
        True: ("yes", "да", "true", "истина", "y", "д", "1", "+", "☑", "✅", "✓", "✔"),
        False: ("no", "нет", "false", "ложь", "n", "н", "0", "☐", "✗", "✘", "❌", "✖", "✕"),
    }
)
COMBAT = Keywords(
    {
        True: ("combat", "боевой", "combat skill", "боевой навык"),
        False: (
            *("noncombat", "небоевой", "non-combat", "не боевой"),
            *("noncombat skill", "небоевой навык", "non-combat skill", "не боевой навык"),
        ),
    }
)
FORMS = Keywords(
    {
        "syringe": ("syringe", "шприц"),
        "pill": ("pill", "таблетка", "таблетки"),
        "liquid": ("liquid", "жидкость"),
        "other": ("other", "другое", "прочее"),
    }
)
CONDITIONS = Keywords(
    {
        UNARMED: ("unarmed", "без оружия", "безоружен", "безоружный", "no weapon", "нет оружия"),
        ARMED: ("armed", "с оружием", "any weapon", "любое оружие", "вооружён", "вооружённый"),
        SURROUNDED: ("surrounded", "окружён", "в окружении"),
        SURROUNDING: ("surrounding", "окружает", "окружая"),
    }
)
BLOCKS = Keywords(
    {
        "fight": ("fight", "бой", "fighting", "драться"),
        "shoot": ("shoot", "стрельба", "shooting", "стрелять", "стрельбу"),
        "give": ("give", "препараты", "giving", "вводить"),
        "skills": ("skills", "навыки"),
        "all": ("all", "всё", "everything"),
    }
)
OUTCOMES = Keywords(
    {
        "stable": ("stable", "стабилен", "стабильный", "стабильно"),
        "dead": ("dead", "мёртв", "мёртвый", "смерть"),
        "alive": ("alive", "жив", "живой"),
    }
)
# The rest are not reserved: where a game has such an id or trait, the word is the game's.
STATUSES = Keywords(
    {
        WOUNDED: ("wounded", "ранен", "раненый", "ранена"),
        DOWN: ("down", "недееспособен", "недееспособный", "недееспособна", "лежит"),
        DEAD: ("dead", "мёртв", "мёртвый", "мертва"),
        HELPLESS: ("helpless", "беспомощен", "беспомощный", "беспомощна"),
    }
)
NOT = Keywords({"not": ("not", "не")})
OR = Keywords({"or": ("or", "или")})
TERMS = Keywords(
    {
        "self": ("self", "себе", "сам", "сама"),
        "at": ("at", "у терминала", "на терминале", "терминал"),
        "hit": ("hit", "удар", "попадание"),
        "hit by": ("hit by", "удар от", "удар оружием", "попадание из"),
        "fought": ("fought", "дрался", "fights", "дралась", "раунд"),
        "fell": ("fell", "упал", "falls", "fall", "упала", "падение"),
        "chance": ("chance", "шанс"),
        "health": ("health", "здоровье", "хиты"),
        "armour": ("armour", "броня", "armor"),
    }
)
ALTERED = Keywords(
    {
        "full": ("full health", "полное здоровье", "max health", "максимум здоровья"),
        "damage": ("damage", "урон"),
        "wounds": ("wounds", "раны"),
        "wounds from": ("wounds from", "раны от"),
        "bleed_out": ("bleed_out", "кровопотеря"),
    }
)
WASTED = Keywords({"nothing": ("nothing", "ничего")})
SITUATIONS = Keywords(
    {
        "attacking": ("attacking", "нападает", "нападение", "атакует"),
        "defending": ("defending", "защищается", "защита"),
        "question": ("question", "вопрос"),
    }
)
INSIGHTS = Keywords(
    {
        "identify": ("identify", "опознать", "распознать"),
        "diagnose": ("diagnose", "осмотреть", "диагноз"),
    }
)
UNLIMITED = Keywords(
    {
        "unlimited": (
            *("unlimited", "без ограничений", "∞", "♾", "no limit", "infinite", "forever"),
            *("не ограничено", "неограниченно", "безлимит", "бесконечно", "бессрочно", "навсегда"),
        )
    }
)
FILLERS = Keywords(
    {
        "none": ("none", "нет", "no", "nothing", "ничего"),
        "any": ("any", "любое", "любой", "любая"),
        "no condition": (
            *("no conditions", "без условий", "no condition", "нет условий"),
            *("anything", "что угодно", "неважно", "не важно", "always", "всегда"),
        ),
    }
)
"""Words that people write in a cell instead of leaving it empty."""
