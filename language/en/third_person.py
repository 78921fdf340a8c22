"""Notes about a user, as memory products write them: "Is allergic to kiwi", "User's name is Odile"."""

import re

from language.plurals import singular

_THE_USERS = re.compile(r"\b(?:the )?(?:user|customer)['’]s\b", re.IGNORECASE)
_THE_USER = re.compile(r"(?:the )?(?:user|customer)\b ?", re.IGNORECASE)
_THEIR = re.compile(r"\b(?:their|his|her)(?= [a-z])")
_AUXILIARIES = {"is": "am", "has": "have", "does": "do", "goes": "go", "isn't": "am not", "doesn't": "don't"}
_AUXILIARIES |= {"hasn't": "haven't"} | {word: word for word in ("was", "had", "can", "can't", "cannot", "will", "did")}
_VERBS = """
    lives works likes loves enjoys prefers dislikes hates avoids eats drinks follows owns drives rides plays keeps takes
    uses speaks studies teaches wants needs plans hopes aims intends suffers manages runs practices practises collects
    resides comes volunteers trains swims walks cooks reads watches listens knows wears attends holds leads writes
    commutes smokes rents adores favors favours finds makes spends struggles identifies
"""
_PAST = "moved relocated joined started switched left quit sold bought adopted graduated grew stopped used got became"
_FIRST_PERSON = {verb: singular(verb) if verb.endswith(("ies", "ches")) else verb[:-1] for verb in _VERBS.split()}
_FIRST_PERSON |= _AUXILIARIES | {verb: verb for verb in _PAST.split()}
_ADVERBS = r"(?:(?:also|currently|now|recently|usually|often|always|never|really|still|no longer|\w+ly) )*"
_VERB = re.compile(rf"(^|\b(?:and|but) |, )({_ADVERBS})({'|'.join(_FIRST_PERSON)})\b(?!')", re.IGNORECASE)
_OWN_THING = re.compile(r"(?:name|age|birthday|hometown|budget|goal|favou?rite|job|occupation|preferred)\b", re.I)


def in_first_person(sentence: str) -> str:
    """Only pronouns and verbs change, so a value keeps its words."""
    sentence = _THE_USERS.sub("my", sentence)
    if _OWN_THING.match(sentence):
        return f"My {sentence[0].lower()}{sentence[1:]}"
    rest = sentence[named.end() :] if (named := _THE_USER.match(sentence)) else sentence
    if not (named or _VERB.match(rest)):
        return sentence
    rest = _VERB.sub(lambda verb: f"{verb[1]}{verb[2].lower()}{_FIRST_PERSON[verb[3].lower()]}", rest)
    return f"I {_THEIR.sub('my', rest)}"
