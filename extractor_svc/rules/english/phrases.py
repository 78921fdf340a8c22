"""Finds the lexicon's entries, and where a value of each kind ends, in a run of words.

A reader takes the words and a position, and yields each position at which a phrase of its kind could end.
"""

import re
from collections.abc import Callable, Iterator, Set

from extractor_svc.rules.english import lexicon
from extractor_svc.rules.english.parser import Word, Words

Reader = Callable[[Words, int], Iterator[int]]

MAX_VALUE_WORDS = 9
_MAX_PHRASE_WORDS = 16
_LONGEST_ENTRY = 5
_CLOSED = (
    lexicon.PREPOSITIONS
    | lexicon.COORDINATORS
    | lexicon.SUBORDINATORS
    | lexicon.AUXILIARIES
    | lexicon.NAMED
    | {"i", "we", "he", "she", "they", "not", "never"}
)
_DANGLING = (_CLOSED - {"out", "up"}) | lexicon.ARTICLES | {"more", "all", "better"}
_TAKE_THE = ("uk", "us", "usa", "uae", "united", "netherlands", "philippines", "bronx", "czech", "dominican")
_SIZES = ("short", "long", "shorter", "longer", "simple", "simpler", "less", "more")
_MANNERS = lexicon.INTENSIFIERS | {"heavy", "light", "slow", "fast", "quick", "frequent", "keen", "early", "late"}
_NAME_PARTICLES = frozenset({"de", "da", "del", "van", "von", "der", "la", "le", "al", "bin", "upon", "am", "of"})
_DAY = re.compile(r"\d{1,4}(st|nd|rd|th)?|\d{1,4}([-/.]\d{1,4}){1,2}")
_AMOUNT = re.compile(r"\d[\d,.]*k?(-\d[\d,.]*k?)?(/\w+)?")


def entry_end(words: Words, at: int, entries: Set[str]) -> int:
    """Where the longest entry that starts here ends, or 0. Its last word may be inflected."""
    end, before = 0, ""
    for position in range(at, min(at + _LONGEST_ENTRY, len(words))):
        word = words[position]
        if before + word.norm in entries or (word.tag in ("NNS", "NNPS") and before + word.lemma in entries):
            end = position + 1
        before += word.norm + " "
    return end


def holds(words: Words, entries: Set[str]) -> bool:
    return any(entry_end(words, at, entries) for at in range(len(words)))


def ends_with(words: Words, entries: Set[str]) -> bool:
    starts = range(max(0, len(words) - _LONGEST_ENTRY), len(words))
    return any(entry_end(words, at, entries) == len(words) for at in starts) or (
        bool(words) and words[-1].norm.removesuffix("s") in entries
    )


def skip(words: Words, at: int, entries: Set[str]) -> int:
    while end := entry_end(words, at, entries):
        at = end
    return at


def norm_at(words: Words, at: int) -> str:
    return words[at].norm if 0 <= at < len(words) else ""


def is_number(word: Word) -> bool:
    return word.text[0].isdigit() or word.norm.split("-")[0] in lexicon.NUMBERS


def _starts_time(words: Words, at: int) -> bool:
    """ "last month", "for six years", "since 2019", "every day", "two years ago"."""
    if entry_end(words, at, lexicon.BRIEFLY) or entry_end(words, at, lexicon.OFTEN) or words[at].norm == "since":
        return True
    ahead = words[at + 1 : at + 5]
    if words[at].norm in ("last", "next", "this", "all"):
        return bool(ahead) and (ahead[0].lemma in lexicon.PERIODS or ahead[0].norm == "my")
    if words[at].norm in ("for", "in"):
        for word in ahead:
            if word.lemma in lexicon.PERIODS or re.fullmatch(r"(19|20)\d\d", word.text):
                return True
            if not (is_number(word) or word.norm in ("a", "few", "many", "about", "over", "almost", "long")):
                break
        return False
    counts = is_number(words[at]) or words[at].norm in ("a", "few")
    if counts and len(ahead) > 2 and ahead[0].lemma in lexicon.PERIODS and ahead[1].norm in ("a", "per"):
        return True
    return counts and any(word.norm in ("ago", "times") for word in ahead[:3])


def _ends_phrase(words: Words, at: int) -> bool:
    word = words[at]
    if word.is_mark:
        return word.norm != "'" or word.tag != "POS"
    if word.capitalized and at and words[at - 1].capitalized and not word.text.isupper():
        return False
    return bool(entry_end(words, at, lexicon.TRAILERS)) or _starts_time(words, at)


def _noun_end(words: Words, at: int) -> int:
    """The end of the words that go with one noun. It leans on closed classes, since tags are often wrong in chat."""
    end = at
    while end < len(words) and end - at < MAX_VALUE_WORDS:
        word = words[end]
        opening = end == at or words[end - 1].norm in lexicon.ARTICLES | lexicon.POSSESSIVES
        modifies = opening and word.norm in ("best", "full-time", "part-time", "full", "part", "really", "daily")
        modifies = modifies or (word.norm == "up" and end > at and words[end - 1].norm in ("stand", "start", "make"))
        if not modifies and (_ends_phrase(words, end) or (word.norm in _CLOSED and not _is_name(words, end))):
            break
        if end > at and (word.norm in lexicon.ARTICLES | lexicon.POSSESSIVES or _follows_noun(words, end)):
            break
        if word.norm in lexicon.POINTERS and not (
            word.text.isupper() or (word.norm in ("one", "us", "it") and opening and (end > at or word.norm != "it"))
        ):
            break
        end += 1
    return end if end > at and words[end - 1].norm not in lexicon.ARTICLES | lexicon.POSSESSIVES else at


def _is_name(words: Words, at: int) -> bool:
    return words[at].capitalized and words[at].norm in ("will", "may") and words[at].start > 0


def _follows_noun(words: Words, at: int) -> bool:
    """A subject's verb, the participle of "a nurse living in Leeds", or the adverb of "I speak French fluently"."""
    word, after = words[at], norm_at(words, at + 1)
    if word.tag in ("VBZ", "VBD") and word.role == "ROOT" and words[at - 1].role.startswith("nsubj"):
        return True
    if word.tag == "RB" and word.norm.endswith("ly") and not word.capitalized:
        return at + 1 == len(words) or words[at + 1].tag[:2] not in ("JJ", "VB")
    return word.norm in ("living", "working", "based", "studying", "looking", "trying", "located", "born") and (
        after in lexicon.PREPOSITIONS or word.norm == "studying"
    )


def noun(words: Words, at: int) -> Iterator[int]:
    if (end := _noun_end(words, at)) > at and not ends_with(words[at:end], {"one"}):
        yield end


def some(words: Words, at: int) -> Iterator[int]:
    """The first words of a noun phrase, as in "a *tree nut* allergy"."""
    for end in range(at + 1, _noun_end(words, at) + 1):
        if words[end - 1].norm not in lexicon.ARTICLES | lexicon.INTENSIFIERS:
            yield end


def headed_by(entries: Set[str], endings: tuple[str, ...] = ()) -> Reader:
    def read(words: Words, at: int) -> Iterator[int]:
        if (end := entry_end(words, at, entries)) > _noun_end(words, at):
            yield end
            return
        for end in noun(words, at):
            # A name or a model may follow: "a dog Rex", "an iPhone 15".
            while end > at:
                if ends_with(words[at:end], entries) or (endings and words[end - 1].lemma.endswith(endings)):
                    yield _noun_end(words, at)
                    return
                if not (words[end - 1].capitalized or is_number(words[end - 1]) or words[end - 1].tag == "POS"):
                    return
                end -= 1

    return read


def job(words: Words, at: int) -> Iterator[int]:
    """A listed job, or a noun that ends like one."""
    for end in headed_by(lexicon.JOBS, lexicon.JOB_ENDINGS)(words, at):
        run = words[at:end]
        if not ends_with(run, lexicon.JOBS):
            countable = run[0].norm in ("a", "an") and not run[-1].capitalized and run[-1].tag not in ("JJR", "RBR")
            if not countable or holds(run, _MANNERS) or ends_with(run, lexicon.NOT_JOBS | lexicon.FIGURES_OF_SPEECH):
                continue
        elif any(
            " ".join(word.norm for word in run[-size:]) in lexicon.NOT_JOBS for size in (2, 3) if len(run) >= size
        ):
            continue
        if not holds(
            run,
            {"former", "ex", "aspiring", "future", "amateur", "bit", "little", "wannabe"}
            | lexicon.PRAISE
            | lexicon.SCORN,
        ):
            yield end


def post(words: Words, at: int) -> Iterator[int]:
    """Any noun that could be a job, where the words around it say that it is one."""
    for end in noun(words, at):
        if not ends_with(words[at:end], lexicon.NOT_JOBS | lexicon.FIGURES_OF_SPEECH):
            yield end


def identity(words: Words, at: int) -> Iterator[int]:
    """What someone says that they are."""
    for end in noun(words, at):
        if words[at].norm in ("a", "an") and not holds(words[at:end], lexicon.FIGURES_OF_SPEECH | lexicon.FANS):
            yield end


def phrase(words: Words, at: int) -> Iterator[int]:
    """A noun or a verb with what completes it, up to the next item of a list."""
    if norm_at(words, at) == '"':
        closing = next((n for n in range(at + 2, len(words)) if words[n].norm == '"'), len(words) + MAX_VALUE_WORDS)
        if closing - at <= MAX_VALUE_WORDS:
            yield closing + 1
        return
    end, restricted = at, False
    while end < len(words):
        word = words[end]
        if end > at and _joins_modifiers(words, end):
            end += 1
            continue
        if word.is_mark or (end > at and _ends_phrase(words, end)):
            break
        # Cut short, "hotels that allow smoking" or "music with long solos or screaming" would say far too much.
        if (
            end > at
            and word.norm in ("that", "which", "who")
            and words[end - 1].tag.startswith("NN")
            and end + 2 < len(words)
        ):
            restricted = True
        elif (restricted and word.norm in lexicon.AUXILIARIES | {"and", "or", "not"}) or (
            word.norm == "or" and holds(words[at:end], {"with"})
        ):
            pass
        elif (word.norm in _CLOSED - lexicon.PREPOSITIONS and not (end == at and word.norm in ("do", "have"))) or (
            end > at and word.norm in ("like", "over", "than", "including", "except", "as")
        ):
            break
        end += 1
    while end > at and (words[end - 1].norm in _DANGLING or words[end - 1].is_mark):
        end -= 1
    if 0 < end - at <= _MAX_PHRASE_WORDS:
        yield end


def _joins_modifiers(words: Words, at: int) -> bool:
    """The comma of "dry, factual books", or the "and" of "black and white films"."""
    if words[at].norm not in (",", "and", "or") or at + 2 >= len(words):
        return False
    before, after = words[at - 1], words[at + 1]
    return before.tag.startswith("JJ") and before.role == "amod" and after.tag[:2] in ("JJ", "RB", "VB", "NN")


def thing(words: Words, at: int) -> Iterator[int]:
    """A phrase that means something outside this conversation: not "it", "your idea" or "the second one"."""
    for end in phrase(words, at):
        first, head = words[at], words[at : max(_noun_end(words, at), at + 1)]
        if first.norm in lexicon.PREPOSITIONS | {"all", "not", "no", "enough"} or entry_end(
            words, at, lexicon.TRAILERS
        ):
            continue
        if end == at + 1 and first.norm in _SIZES:
            continue
        if first.norm in ("his", "her", "their") or any(_points(words, position) for position in range(at, end)):
            continue
        talk = ends_with(head, lexicon.TALK) and (first.norm in ("the", "our") or len(head) == 1)
        labelled = first.lemma in lexicon.TALK and (is_number(words[end - 1]) or len(words[end - 1].text) <= 2)
        if not (talk or labelled or words[end - 1].norm in ("one", "ones", "her")):
            yield end


def _points(words: Words, at: int) -> bool:
    word = words[at]
    if word.norm == "that":
        return not (at and words[at - 1].tag.startswith("NN"))
    return word.norm in lexicon.POINTERS - {"myself", "one"} and word.text not in ("IT", "US")


def taste(words: Words, at: int) -> Iterator[int]:
    """Something that can be liked for good, unlike "the ending" of what the assistant has just written."""
    for end in thing(words, at):
        head = words[at + 1 : max(_noun_end(words, at), at + 2)]
        if words[at].norm != "the" or holds(head, lexicon.SCENERY) or any(word.capitalized for word in head):
            yield end
        elif head and not any(word.text[0].isupper() for word in words):
            # Where nothing has a capital, "the yankees" and "the walking dead" can only be told by their shape.
            titled = norm_at(words, at + 1 + len(head)) == "of"
            if titled or head[-1].tag in ("NNS", "NNP", "NNPS") or (len(head) > 1 and not head[0].tag.startswith("JJ")):
                yield end


def school(words: Words, at: int) -> Iterator[int]:
    for end in organization(words, at):
        if holds(words[at:end], lexicon.SCHOOLS) or (
            end == at + 1 and words[at].text.isupper() and len(words[at].text) > 2
        ):
            yield end


def mass(words: Words, at: int) -> Iterator[int]:
    """Things in general: a noun with no article or number."""
    for end in noun(words, at):
        if words[at].tag[:2] in ("NN", "JJ") and words[end - 1].tag[:2] == "NN" and any(thing(words, at)):
            yield end


def activity(words: Words, at: int) -> Iterator[int]:
    """What follows "I like to"."""
    if at < len(words) and words[at].lemma not in lexicon.NOT_PASTIMES:
        yield from thing(words, at)


def doing(words: Words, at: int) -> Iterator[int]:
    """A verb that says what is done: "swim" or "play chess", but not "play"."""
    for end in activity(words, at):
        if end - at > 1 or words[at].lemma in lexicon.PASTIMES | {
            "run",
            "read",
            "cook",
            "walk",
            "retire",
            "graduate",
            "party",
        }:
            yield end


def gerund(words: Words, at: int) -> Iterator[int]:
    if norm_at(words, at).endswith("ing"):
        yield from thing(words, at)


def aim(words: Words, at: int) -> Iterator[int]:
    """A goal in life, which "I want to" alone does not show."""
    if entry_end(words, at, lexicon.LIFE_AIMS) or (
        norm_at(words, at) in ("lose", "gain", "save") and any(map(is_number, words[at + 1 : at + 3]))
    ):
        yield from thing(words, at)


def proper(words: Words, at: int) -> Iterator[int]:
    """A run of capitalised words."""
    end = at + (norm_at(words, at) == "the")
    first = end
    if first < len(words) and _points(words, first):
        return
    while end < len(words) and end - at < 6:
        word = words[end]
        joins = word.norm in _NAME_PARTICLES or word.text in ("&", "'s") or (word.text == "." and end == first + 1)
        joined = skip(words, end + 1, _NAME_PARTICLES)
        if end > first and joins and joined < len(words) and words[joined].capitalized:
            end = joined
        elif (word.capitalized or word.text[1:2].isupper() or word.text[0] > "\u2e7f") and not word.is_mark:
            if word.text.isupper() and end > first and (word.norm in _CLOSED or _ends_phrase(words, end)):
                break
            end += 1
        else:
            break
    if end > first:
        yield end


def _plain_name(words: Words, at: int, most: int) -> Iterator[int]:
    """A name typed in lower case."""
    end = _noun_end(words, at)
    if 0 < end - at <= most and all(
        word.text.replace("-", "").isalpha() and word.norm not in lexicon.ARTICLES | lexicon.POSSESSIVES
        for word in words[at:end]
    ):
        yield end


def place(words: Words, at: int) -> Iterator[int]:
    start = skip(words, at, {"downtown", "central", "sunny", "rural", "beautiful", "northern", "southern", "upstate"})
    start += norm_at(words, start) == "the" and norm_at(words, start + 1) in _TAKE_THE
    for end in list(proper(words, start)) or _plain_name(words, start, 3):
        if ends_with(words[start:end], lexicon.NOT_PLACES) and not (end - start > 1 and _is_town(words[start:end])):
            return
        if holds(words[start:end], lexicon.STREETS) or any(map(is_number, words[start:end])):
            return
        if words[end - 1].capitalized and _noun_end(words, end - 1) > end and words[end].tag in ("NN", "NNS", "POS"):
            if words[end].norm == "area":
                yield end + 1
            return
        region = next(proper(words, end + 1), 0) if norm_at(words, end) == "," else 0
        closes = region and (region == len(words) or words[region].is_mark)
        yield region if closes and words[end + 1].norm not in lexicon.NON_ANSWERS else end


def _is_town(words: Words) -> bool:
    """ "Cape Town" and "new york city", but not "small town"."""
    return words[-1].norm in ("city", "town", "area", "springs", "falls") and (
        words[-1].capitalized or words[-2].tag == "NNP"
    )


def name(words: Words, at: int) -> Iterator[int]:
    """What follows words that announce a name."""
    quoted = norm_at(words, at) == '"'
    for end in list(proper(words, at + quoted)) or _plain_name(words, at + quoted, 3):
        first = words[at + quoted]
        ordinary = first.norm in lexicon.NOT_NAMES | lexicon.ADVERBS and not first.text.istitle()
        if ordinary or first.norm == "the":
            return
        if first.capitalized or not (first.tag in ("VBG", "VBN") and first.norm.endswith(("ing", "ed"))):
            yield end


def sure_name(words: Words, at: int) -> Iterator[int]:
    """A name that nothing announces, as in "I'm Odile"."""
    if norm_at(words, at) in lexicon.GIVEN_NAMES and not words[at].capitalized:
        yield at + 1
    for end in proper(words, at):
        run = words[at:end]
        ordinary = any(
            holds(run, kind) for kind in (lexicon.NOT_NAMES, lexicon.JOBS, lexicon.NOT_PLACES - lexicon.MONTHS)
        )
        ordinary = ordinary or (run[0].tag == "JJ" and run[0].norm.endswith(("ish", "ese", "ian", "ican")))
        titled = run[0].norm in lexicon.TITLES and len(run) > 1
        shouted = any(word.text.isupper() and len(word.text) > 2 for word in run)
        verb = run[0].tag.startswith(("VB", "JJ", "RB")) and run[0].norm.endswith(("ing", "ed", "ly"))
        if (
            (titled or not ordinary)
            and not shouted
            and not verb
            and run[0].norm not in _CLOSED - {"will", "may"} | {"the"}
        ):
            yield end


def organization(words: Words, at: int) -> Iterator[int]:
    for end in proper(words, at):
        if not ends_with(words[at:end], lexicon.PERIODS):
            yield max(end, _noun_end(words, at))
        return
    idioms = {"home", "night", "pace", "desk", "computer", "laptop", "living", "free", "money", "fun", "moment", "lot"}
    for end in noun(words, at):
        run = words[at:end]
        if ends_with(run, lexicon.WORKPLACES) or not (
            ends_with(run, idioms | lexicon.PERIODS | lexicon.PEOPLE) or is_number(run[0]) or is_number(run[-1])
        ):
            yield end


def number(words: Words, at: int) -> Iterator[int]:
    end = at
    while end < len(words) and is_number(words[end]):
        end += 1
    if end > at:
        yield end


def age(words: Words, at: int) -> Iterator[int]:
    for end in number(words, at):
        text = words[at].norm.removesuffix("-year-old").removesuffix("yo").removesuffix("years")
        if (text.isdecimal() and 0 < int(text[:4]) < 120 and end == at + 1) or not any(map(str.isdigit, text)):
            yield end


def date(words: Words, at: int) -> Iterator[int]:
    end = last = at
    while end < len(words):
        if words[end].norm in lexicon.MONTHS or _DAY.fullmatch(words[end].norm) or words[end].norm in _ORDINALS:
            last = end + 1
        elif words[end].norm not in ("the", "of", ","):
            break
        end += 1
    if any(word.norm in lexicon.MONTHS or re.search(r"\d[-/.]\d", word.norm) for word in words[at:last]):
        yield last


_ORDINALS = frozenset({"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"})


def money(words: Words, at: int) -> Iterator[int]:
    start = end = skip(words, at, lexicon.ROUGHLY)
    while end < len(words) and (
        words[end].norm in lexicon.CURRENCIES
        or words[end].norm in lexicon.NUMBERS
        or _AMOUNT.fullmatch(words[end].norm)
        or (end > start and words[end].norm in ("to", "-") and any(map(is_number, words[end + 1 : end + 3])))
    ):
        end += 1
    if any(map(is_number, words[start:end])):
        rate = norm_at(words, end) in ("a", "per", "/") and norm_at(words, end + 1) in lexicon.PERIODS
        yield end + 2 * rate


def rest(words: Words, at: int) -> Iterator[int]:
    """Whatever stands before the next mark or clause."""
    end = at
    while end < len(words) and not words[end].is_mark and words[end].norm not in lexicon.SUBORDINATORS | {"but"}:
        end += 1
    if 0 < end - at <= MAX_VALUE_WORDS + 3 and words[at].norm not in lexicon.POINTERS:
        yield end


READERS: dict[str, Reader] = {
    "ACTIVITY": activity,
    "AGE": age,
    "AIM": aim,
    "DATE": date,
    "DOING": doing,
    "GERUND": gerund,
    "IDENTITY": identity,
    "JOB": job,
    "MASS": mass,
    "MEDICINE": headed_by(lexicon.MEDICINES, lexicon.MEDICINE_ENDINGS),
    "MONEY": money,
    "NAME": name,
    "NOUN": noun,
    "NUMBER": number,
    "ORGANIZATION": organization,
    "PLACE": place,
    "POST": post,
    "PROPER": proper,
    "REST": rest,
    "SCHOOL": school,
    "SOME": some,
    "SURE_NAME": sure_name,
    "TASTE": taste,
    "THING": thing,
}
