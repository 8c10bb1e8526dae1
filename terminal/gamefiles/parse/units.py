"""The units that people write after a number or a heading."""

from terminal.gamefiles.keywords import Keywords

SECOND, MINUTE, HOUR, DAY = 1, 60, 3600, 24 * 3600

Units = Keywords[int]  # each word, and how many of the smallest unit it stands for


def _counting(words: str) -> Units:
    return Keywords({1: words.split()})


TIME = Keywords(
    {
        size: words.split()
        for size, words in {
            SECOND: "sec сек s secs second seconds с секунда секунду секунды секунд секундах",
            MINUTE: "min мин m mins minute minutes м минута минуту минуты минут минутах",
            HOUR: "h ч hr hrs hour hours час часа часов часах",
            DAY: "d д day days дн день дня дней днях сут сутки суток сутках",
        }.items()
    }
)
TIME_IN_WORDS = Keywords(
    {
        MINUTE // 2: ("half a minute", "полминуты", "пол минуты"),
        MINUTE: ("a minute", "минута", "minute", "минуту"),
        HOUR // 2: ("half an hour", "полчаса", "пол часа"),
        HOUR: ("an hour", "час", "hour"),
        HOUR * 3 // 2: ("an hour and a half", "полтора часа"),
        DAY: ("a day", "сутки"),
    }
)
_POINTS = "hp хп hit hits point points pt pts хит хита хитов хиты хитах ед очко очка очков очках"
POINTS = _counting(_POINTS)
DAMAGE = _counting(f"{_POINTS} dmg damage урон урона")
_PIECES = "pcs шт pc piece pieces штука штуки штук штуках x ×"
COPIES = _counting(f"{_PIECES} copy copies card cards экз копия копии копий карта карты карт")
DOSES = _counting(f"{_PIECES} dose doses доза дозы доз дозах")
USES = _counting(
    f"{_PIECES} use uses time times shot shots раз раза применение применения применений "
    "выстрел выстрела выстрелов патрон патрона патронов"
)
NONE = _counting("")
