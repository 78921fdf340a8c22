"""What one person can be to another, in English."""

TABLE = """
    mother: mother, mom, mum, mommy, mummy, mama, mam, mamma; father: father, dad, daddy, papa; parent: parent;
    sister: sister, sis; brother: brother; sibling: sibling, twin; son: son, boy; daughter: daughter, girl;
    child: child, children, kid, baby, toddler, teenager, newborn, little one; wife: wife, missus;
    husband: husband, hubby; partner: partner, spouse, other half, better half, significant other;
    fiance: fiance, fiancee, fiancé, fiancée;
    girlfriend: girlfriend, gf; boyfriend: boyfriend, bf; ex: ex; ex wife: ex-wife; ex husband: ex-husband;
    ex girlfriend: ex-girlfriend; ex boyfriend: ex-boyfriend;
    grandmother: grandmother, grandma, granny, nana, gran, nan, nanna, grandmum;
    grandfather: grandfather, grandpa, granddad, grandad, gramps; grandparent: grandparent; grandson: grandson;
    granddaughter: granddaughter; grandchild: grandchild, grandchildren, grandkid; aunt: aunt, auntie, aunty;
    uncle: uncle; cousin: cousin; niece: niece; nephew: nephew; mother-in-law: mother-in-law;
    father-in-law: father-in-law; sister-in-law: sister-in-law; brother-in-law: brother-in-law;
    son-in-law: son-in-law; daughter-in-law: daughter-in-law; stepmother: stepmother, stepmom, stepmum;
    stepfather: stepfather, stepdad; stepchild: stepchild, stepchildren; family: family;
    friend: friend, buddy, pal, mate; friend best: bestie; colleague: colleague, coworker, co-worker, teammate;
    boss: boss, manager, supervisor; assistant: assistant, secretary;
    cofounder: cofounder, co-founder, business partner; client: client; classmate: classmate;
    roommate: roommate, flatmate, housemate, roomie; neighbor: neighbor, neighbour; landlord: landlord, landlady;
    teacher: teacher, tutor; mentor: mentor; student: student; coach: coach; nanny: nanny;
"""
"""Each entry is a kind, then what sets it apart from others of that kind, then its words."""
DISTINCT: dict[str, str] = {}
"""By kind, the words that each mean another person of that kind."""
OWN_KINDS = """
    stepson stepdaughter stepsister stepbrother half-sister half-brother in-laws godson goddaughter godmother
    godfather doctor dentist therapist
"""
QUALIFIERS = {
    **dict.fromkeys(("older", "elder", "big"), ("older",)),
    **dict.fromkeys(("younger", "little", "baby", "kid"), ("younger",)),
    **dict.fromkeys(("oldest", "eldest"), ("older", "first")),
    "youngest": ("younger", "last"),
    **dict.fromkeys(("other", "another", "second", "new"), ("other",)),
    **dict.fromkeys(("former", "ex"), ("former",)),
    **dict.fromkeys(("best", "closest"), ("best",)),
    **{
        word: (word,) for word in ("twin", "middle", "foster", "maternal", "paternal", "childhood", "college", "school")
    },
    **dict.fromkeys(("good", "close", "dear", "old", "lovely", "only", "own", "work", "teenage"), ()),
}
"""The words that may stand before a relation, and how they set it apart."""
PLURAL_ENDINGS = ("children",)
