"""The conversations that `tiermem demo` plays. The replies are written here too, since it calls no model."""

from typing import NamedTuple


class Turn(NamedTuple):
    message: str
    reply: str = ""
    tells_a_fact: bool = False
    """The demo types faster than any person, so after such a message it waits until the fact is there."""


def _day_by_day(places: str, day: str) -> str:
    """A reply as long as a model's."""
    return "\n".join(day.format(number, place) for number, place in enumerate(places.split(", "), 1))


_WALKS = _day_by_day(
    "Porto Covo, Milfontes, Almograve, Zambujeira, Odeceixe, Aljezur, Arrifana",
    "Day {}: walk to {}. Set out before eight, while the sand is still firm and cool, and carry two litres of water, "
    "since there is little shade on the cliffs. Follow the green and blue marks, stop for lunch at the first beach "
    "with a café, and allow five hours in all. Book the night's room ahead.",
)
_TRAINS = _day_by_day(
    "Setúbal, Évora, Beja, Tavira, Faro, Silves, Lagos",
    "Day {}: take the morning train to {}. Regional tickets are sold at the station, and need no seat to be booked. "
    "Leave your bags at the guest house, see the old town before the heat of the day, and keep the late afternoon for "
    "the market. Check the last connection before you settle down to dinner.",
)
_RAIN = _day_by_day(
    "the tile museum, a cookery class, the aquarium, a cork workshop, the covered market, a concert, the baths",
    "If it rains on day {}, try {}. Most such places open at ten and close on Mondays, so look at the hours on the "
    "evening before. Tickets cost less online, the queues are shortest at lunchtime, and a taxi from the centre takes "
    "a quarter of an hour at most. Keep the walk for the next dry morning.",
)

SESSIONS = {
    "Maya": [
        [
            Turn("I live in Lisbon, and I'm allergic to sesame.", "Noted.", tells_a_fact=True),
            Turn("I have a dog called Biscuit.", "What a good name.", tells_a_fact=True),
            Turn("The spare key is under the blue flowerpot.", "I'll keep that in mind."),
        ],
        [
            Turn("Plan a week of walking along the coast.", _WALKS),
            Turn("And the same week by train?", _TRAINS),
            Turn("What could we do if it rains?", _RAIN),
            Turn("What is my dog called?"),
            Turn("I'm vegetarian.", tells_a_fact=True),
            Turn("I'm also gluten-free.", tells_a_fact=True),
            Turn("Can you suggest a snack for me?"),
            Turn("Where did I leave the spare key?"),
            Turn("What is 17 times 23?"),
            Turn("I moved to Berlin last week.", tells_a_fact=True),
            Turn("What's the weather tomorrow?"),
            Turn("Please forget where I live."),
        ],
    ],
    "小林": [
        [Turn("我住在杭州，对虾过敏。", "记下了。", tells_a_fact=True)],
        [Turn("晚饭给我推荐一道菜吧。"), Turn("我搬到西安了。", tells_a_fact=True), Turn("我现在住在哪里？")],
    ],
}
