"""How English names days, in lower case."""

from language.phrases import any_of

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_SMALL = "one two three four five six seven eight nine ten eleven twelve"

MONTHS = {name: number for number, name in enumerate(_MONTHS.split(), 1)}
"""These two go by a word's first three letters."""
WEEKDAYS = {name: number for number, name in enumerate(("mon", "tue", "wed", "thu", "fri", "sat", "sun"))}
SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
NUMBERS = {word: number for number, word in enumerate(_SMALL.split(), 1)} | {"a": 1, "an": 1}
VAGUE_NUMBERS = {"couple": 2, "few": 3, "several": 4}
UNITS = {unit: unit for unit in ("day", "week", "weekend", "month", "year")}
STEPS = {
    "day before yesterday": -2,
    **dict.fromkeys(("last", "previous", "past", "this past", "yesterday", "last night"), -1),
    **dict.fromkeys(("next", "tomorrow", "tmrw"), 1),
    "day after tomorrow": 2,
}
"""Any other word means the present day, week or year."""

# These three read the clause around a date, in which the date stands as `|`.
PUT_OFF = (
    r"\b(?:(?:moved|pushed|postponed|rescheduled|changed|shifted|bumped|put|brought)(?: \S+){0,6} (?:to|until|till)"
    r"|(?:rebooked|rescheduled|booked|scheduled|set)(?: \S+){0,3} for) (?:the )?\|"
)
AHEAD = (
    r"\b(?:will|shall|gonna|going|due|coming|upcoming|appointment|deadline|starts?|need to|have an?"
    r"|(?:am|i'?m|is|are) \w+ing)\b|'ll\b|\bis (?:on )?\|"
)
BEHIND = r"\b(?:was|were|did|had|went|been|since|ago|born|birthday|(?<!getting )[a-z]{2,}[^e\W]ed)\b"

_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may(?! (?:be|have|not)\b)|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>(?:19|20)\d\d)(?!\d)"
_COUNTED = r"(?:(?!(?:was|has|is|as|this|its|his|us|does|\w+ss)\b)[a-z]{2,}s|people|feet|km|kg|mg|ml|usd|eur|rpm|bc)\b"
"""A number before one of these is no year."""
_OF_YEAR = rf"(?:\.?,? ?(?:of )?(?:{_YEAR}|(?P<year_step>last|this|next) year))"
_SEASON = f"(?P<season>{any_of(SEASONS)})"
_STEP = "(?P<step>this past|last|previous|past|this|next)"
_ANY_COUNT = rf"(?:\d{{1,3}}|{any_of([*NUMBERS, *VAGUE_NUMBERS])})"
_COUNT = rf"(?P<count>{_ANY_COUNT})(?: of)?"
_WEEKDAY = "mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun"

RULES = {
    rf"\d|\b(?:{_MONTH}|{_SEASON}\b)": [
        (rf"\b(?:(?:{_WEEKDAY})(?:day)?,? (?:the )?)?{_DAY} (?:of )?{_MONTH}{_OF_YEAR}?", "calendar"),
        (rf"\b(?:(?:{_WEEKDAY})(?:day)?,? )?{_MONTH}\.? (?:the )?{_DAY}{_OF_YEAR}?", "calendar"),
        (rf"\b(?:{_MONTH}|{_SEASON}){_OF_YEAR}", "calendar"),
        # "May", "march" and "fall" are dates only after such a word, and "this may" not even then.
        (
            r"\b(?:in|of|during|since|early|late|mid|(?P<step>last|next|this(?! may)))"
            rf"[ -](?:the )?(?:{_MONTH}|{_SEASON}\b)",
            "calendar",
        ),
        (rf"\b(?:in|of|during|since|year|early|late) {_YEAR}(?! {_COUNTED})", "calendar"),
        (
            rf"(?:\b(?:{_WEEKDAY})day,? |(?<=\b(?:on|to|by) )|(?<=\b(?:for) )|(?<=\buntil ))the (?P<day>\d\d?)"
            r"(?:st|nd|rd|th)(?=$|[,.;!?]| (?:at|and|so|but|now|instead|i|what|how|can)\b)",
            "day of month",
        ),
    ],
    r"day|night|tomorrow|tmrw|morning|noon|evening|week|month|year|\b(?:last|next|this|on) ": [
        (
            r"\b(?P<step>day before yesterday|day after tomorrow|yesterday|last night|tomorrow|tmrw|today"
            r"|tonight|this (?:morning|afternoon|evening))\b",
            "stepped",
        ),
        (rf"\b{_COUNT} (?P<unit>day|weekend|week|month|year)s? (?:ago|back)\b", "ago"),
        (
            rf"\b(?:the past|(?:in|over|during) the last|last(?= {_ANY_COUNT} ))"
            rf" (?:{_COUNT} )?(?P<unit>day|week|month|year)s?\b",
            "lately",
        ),
        (rf"\b(?P<weekday>{_WEEKDAY})day {_STEP} week\b", "day of week"),
        (rf"\b{_STEP} week,? (?:on )?(?P<weekday>{_WEEKDAY})day\b", "day of week"),
        (rf"\b{_STEP} (?P<unit>weekend|week|month|year)\b(?! of\b)", "stepped"),
        (rf"\b(?:{_STEP}|on) (?P<weekday>{_WEEKDAY})(?:day)?\b", "weekday"),
        (rf"(?<!every )(?<!each )(?<!black )(?<!good )(?<!\ba )\b(?P<weekday>{_WEEKDAY})day\b", "weekday"),
        (rf"\bin (?:a )?{_COUNT} (?P<unit>day|week|month)s?\b", "later"),
    ],
}
"""Under an expression that any of them needs, the wordings and their kinds. The more exact wording comes first."""
