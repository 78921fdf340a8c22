"""English singulars. Stored keys hold them, so a change here needs a migration.

Where a rule could be wrong it leaves the word alone: two facts can be mended, and one wrong merge can't.
"""

import re

_DISTINCT = """
    adams andrews edwards evans hughes jacobs james jones matthews peters phillips richards roberts stevens williams
    blues glasses goods news shorts
"""
DISTINCT = frozenset(_DISTINCT.split())
"""Without its "s", each is another name or another thing."""

_NO_PLURALS = """
    alias atlas bias canvas chaos christmas diabetes herpes lens measles mumps pancreas rabies scabies series shingles
    species
"""
# Those whose plural, with a plain "s", looks like something else: "cookies" like "berries", "kiwis" like "tennis".
_PLAIN_S = """
    auntie beanie birdie bookie brasserie brownie budgie calorie collie cookie foodie freebie genie goalie hippie hoagie
    hoodie indie junkie magpie movie necktie newbie onesie patisserie pixie prairie quickie rookie rotisserie selfie
    smoothie sweetie talkie toastie veggie yorkie zombie
    aloe canoe floe oboe sloe tiptoe
    ache avalanche backache brioche cache cliche creche earache ganache headache moustache mustache niche porsche
    quiche stomachache toothache crevasse mousse posse axe
    bikini chapati chili chilli deli emoji kiwi martini panini safari salami ski taxi wiki zucchini
    emu guru haiku menu sudoku tiramisu tofu tutu
"""
_IRREGULAR = """
    calf calves, elf elves, half halves, hoof hooves, knife knives, leaf leaves, loaf loaves, scarf scarves,
    shelf shelves, bookshelf bookshelves, thief thieves, wife wives, wolf wolves,
    child children, grandchild grandchildren, foot feet, goose geese, man men, mouse mice, tooth teeth, woman women,
    bonus bonuses, bus buses, cactus cacti, cactus cactuses, campus campuses, circus circuses, fungus fungi, gas gases,
    iris irises, lens lenses, octopus octopuses, sinus sinuses, virus viruses, walrus walruses,
    chili chilies, chilli chillies, quiz quizzes
"""
_UNCHANGED = DISTINCT | frozenset(_NO_PLURALS.split())
_SINGULARS = {f"{word}s": word for word in _PLAIN_S.split()} | {
    plural: word for word, plural in map(str.split, _IRREGULAR.split(","))
}
_LISTED_PLURALS = {word: [each for each in _SINGULARS if _SINGULARS[each] == word] for word in _SINGULARS.values()}
_ENDING = re.compile(r"(?<=\w\w)ies$|(?:(?<=[cs]h|ss|zz)|(?<=x)|(?<=\w\w[^h]o)|(?<=cho))es$|(?<=\w\w[^isu])s$")
_LAST_WORD = re.compile(r"(?<![a-zà-ÿ])[a-zà-ÿ]+$")


def singular(text: str) -> str:
    """A folded word, or a phrase with its last word in the singular."""
    head, word = _split(text)
    if word in _UNCHANGED:
        return text
    return head + (_SINGULARS.get(word) or _ENDING.sub(lambda ending: "y" if ending[0] == "ies" else "", word))


def plurals(text: str) -> set[str]:
    """The ways in which a folded word or phrase may be written in the plural."""
    head, word = _split(text)
    if not word:
        return set()
    guesses = (f"{word}es", f"{word[:-1]}ies", *_LISTED_PLURALS.get(word, ()))
    found = {each for each in guesses if singular(each) == word} | {f"{word}s"}
    return {head + each for each in found - _UNCHANGED}


def _split(text: str) -> tuple[str, str]:
    start = match.start() if (match := _LAST_WORD.search(text)) else len(text)
    return text[:start], text[start:]
