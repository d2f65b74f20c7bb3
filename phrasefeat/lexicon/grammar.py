"""The closed word classes of English."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
DEMONSTRATIVES = _words("this that these those")
QUANTIFIERS = _words("all another any both each either every neither no some such")
POSSESSIVES = _words("my your his her its our their")
SUBJECT_PRONOUNS = _words("i you he she it we they")
OBJECT_PRONOUNS = _words("me you him her it us them")
REFLEXIVES = _words("myself yourself himself herself itself ourselves yourselves themselves")
OTHER_PRONOUNS = _words("hers ours yours theirs there here")
PARTICLES = _words("apart aside away back down forth off out together up")
PREPOSITIONS = _words(
    "about above across after against along among around as at before behind below beneath beside besides "
    "between beyond by despite during for from in inside into of on onto over per since than through "
    "throughout to toward towards under until upon versus via with within without"
)
PARTICLES_OR_PREPOSITIONS = _words("about above across along around behind by in on over through")
CONJUNCTIONS = _words("although and because but if nor or so though unless whereas whether while yet")
QUESTION_WORDS = _words("how what when where which who whom whose why")
MODALS = _words("can could may might must shall should will would")
AUXILIARIES = _words("am are be been being did do does had has have having is was were")
NEGATIONS = _words("not never")
CLITICS = _words("n't nt")
ADVERBS = _words("again already also always even just now often only still then today too")
NUMERALS = _words("two three four five six seven eight nine ten")

DETERMINERS = ARTICLES | DEMONSTRATIVES | QUANTIFIERS | POSSESSIVES
PRONOUNS = SUBJECT_PRONOUNS | OBJECT_PRONOUNS | REFLEXIVES | OTHER_PRONOUNS
FUNCTION_WORDS = frozenset().union(
    DETERMINERS,
    PRONOUNS,
    PARTICLES,
    PREPOSITIONS,
    CONJUNCTIONS,
    QUESTION_WORDS,
    MODALS,
    AUXILIARIES,
    NEGATIONS,
)
