"""A world made up afresh for each task, so that no model can know the answers by heart."""

import random
from collections.abc import Sequence

from first_agent.support.language import Text
from first_agent.travel.cities import CITIES, CLOUDY, FOG, RAIN, SNOW, SUNNY, City

_NAMES = """Aldren:澄岚 Bexley:栖梧 Calloway:听澜 Dunmore:漱玉 Elvira:枕霞 Fenwick:揽翠 Galen:归鹤
Hartwell:拾光 Isolde:沐曦 Jessop:问渠 Kestrel:闻溪 Lorimer:知秋 Medina:映雪 Norcott:临渊
Orsini:抱朴 Pellam:浮岚 Rowan:怀瑾 Sabine:疏影 Tolliver:停云 Wexford:叠泉"""
_OWNERS = [Text(*pair.split(":")) for pair in _NAMES.split()]
_INDOORS = (
    Text("Clock Museum", "钟表博物馆"),
    Text("Aquarium", "水族馆"),
    Text("Library", "图书馆"),
)
_OUTDOORS = (Text("Hill Park", "公园"), Text("Botanic Garden", "植物园"), Text("Square", "广场"))


def invent(asked: Sequence[str], seed: str) -> list[City]:
    dice = random.Random(seed)
    owners = dice.sample(_OWNERS, 2 * len(asked))

    def sight(kinds: tuple[Text, ...]) -> Text:
        owner, kind = owners.pop(), dice.choice(kinds)
        return Text(f"the {owner.en} {kind.en}", owner.zh + kind.zh)

    cities = []
    for name, degrees in zip(asked, dice.sample(range(-4, 37), len(asked)), strict=True):
        names = next((city.name for city in CITIES if name in city.name), Text(name, name))
        skies = (SUNNY, CLOUDY, FOG, RAIN if degrees > 0 else SNOW)
        now, later = dice.choice(skies), dice.choice(skies)
        cities.append(City(names, now, degrees, sight(_INDOORS), sight(_OUTDOORS), later))
    return cities
