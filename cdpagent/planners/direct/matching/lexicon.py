"""What words mean on web pages in general."""

from cdpagent.planners.direct.language.phrase import word_set

SYMBOLS = {
    **dict.fromkeys("×✕✖✗╳⨯", "x"),
    **dict.fromkeys("…⋯⋮", "more"),
    **dict.fromkeys("☰≡", "menu"),
    **dict.fromkeys("→›»>❯", "next"),
    **dict.fromkeys("←‹«<❮", "previous"),
    **dict.fromkeys("♥♡❤👍", "like"),
    **dict.fromkeys("★☆⭐", "star"),
    **dict.fromkeys("-−–", "minus"),
    **dict.fromkeys("✎✏", "edit"),
    **dict.fromkeys("🔍🔎", "search"),
    "+": "plus",
    "...": "more",
    "•••": "more",
    "⚙": "settings",
    "🗑": "delete",
    "🛒": "cart",
    "🔔": "notifications",
    "?": "help",
}

# A label with one of these words is not the label without it: "Save" is not "Don't save".
REVERSING = word_set("""
    not no dont never without non cancel undo stop disable delete remove clear reject decline deny
    block unsubscribe discard erase deactivate out off close reset report leave end later
""")

# With one of these it is the very opposite, and is not even offered.
NEGATING = word_set("not dont never without non disable deactivate hide")

# Verbs for which an unspoken "all" in the label does no harm: "Accept all cookies".
SWEEPING_FREELY = word_set("accept allow reject decline deny see view show browse shop search")

# Words that make a description conditional or negative. No page's text can explain them.
HEDGES = word_set("""
    not dont never if unless except without or when until isnt doesnt maybe neither nor
""")

FILLERS = word_set("""
    the a an this that these those my our your his her their its of for to in on at by from with
    and is are was which who has have says say said saying called named labelled labeled titled
    about it me there here shown displayed him them cost priced containing contain whose
""")

# What follows one of these in a title is not the thing itself.
PREPOSITIONS = word_set("in on at for from to with about when after by")
SENTENCE_WORDS = word_set("is are was were not cannot should")

# Nouns for one of several repeated things, and for parts of a page that need not be named on it.
ITEM_NOUNS = word_set("""
    result item product post article row story email mail message card headline entry listing
    comment review tweet line record option thing hit match video file task order offer deal
""")
# Of those, the ones that also tell one setting from the next: "email alerts", "comment alerts".
SORTING_NOUNS = ITEM_NOUNS - word_set("result item row entry line option thing")
# What an item is, which its own card seldom says: no row of a timetable says "flight".
CATEGORY_NOUNS = word_set("""
    flight train bus ticket trip fare seat hotel room stay booking reservation appointment slot
    meeting event session class course lesson job role position application candidate song track
    album episode show movie film playlist book recipe dish meal restaurant place plan tier package
    bill invoice payment transaction charge expense member user person guy contact friend customer
    employee student patient device document doc folder attachment photo picture image note reminder
    todo issue request notification conversation chat thread project property apartment house car
    color colour size mode theme view version method type language prescription medication shipping
    delivery address report account subscription membership invite invitation channel survey quiz
    filter
""")
# What an option is, which no page need say: "business class", "dark mode".
SORTS = word_set("class color colour size mode theme view version method type language plan tier")
# What a row has, besides being a row.
ATTRIBUTES = word_set("email role status phone address name date number photo")
# No item's bare "Delete" is ever about one of these.
WHOLES = word_set("account profile data history subscription membership everything")
# Verbs that only bring something into view, so a label's own need not be said.
HARMLESS_VERBS = word_set("view see show open go read browse visit explore select choose manage")
# Verbs that begin the name of a place as often: "Order history", "Book club".
NOUN_VERBS = word_set("""
    order book post message comment report call share download schedule transfer watch star rate
    print export import track vote play start continue checkout register claim contact request
    search filter sort place update upgrade return refund trash archive
""")
PART_NOUNS = word_set("""
    section area part panel group list table page form screen user person box block widget change
    menu dialog popup window modal banner bar column category heading question text word field
    tree
""")

# What people call each kind of block.
REGIONS = {
    "navigation": "navigation nav navbar menu sidebar",
    "banner": "header top banner",
    "contentinfo": "footer bottom",
    "complementary": "sidebar side aside",
    "dialog": "dialog popup modal window prompt",
    "alert": "alert notification notice warning",
    "main": "main content",
    "search": "search",
    "menu": "menu dropdown",
    "table": "table",
    "form": "form",
}
