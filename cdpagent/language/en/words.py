"""Classes of words, in the form that `normalize.words` gives."""

from cdpagent.language.en.normalize import word_set, words
from cdpagent.language.terms import Relation

ARTICLES = word_set("the a an my your our his her their its some this that these those")
# Left out of a phrase before it is looked up: "log me in" is "log in".
UNSPOKEN = ARTICLES | word_set("me us it")
POINTING = word_set("this that these those")
PRONOUNS = word_set("it this that them him her")
RELATIONS: dict[str, Relation] = {
    **dict.fromkeys(word_set("in on at inside within into onto under below beneath"), "within"),
    **dict.fromkeys(word_set("underneath beside near above"), "within"),
    **dict.fromkeys(word_set("from by"), "from"),
    **dict.fromkeys(word_set("about regarding with where"), "about"),
    **dict.fromkeys(word_set("for of"), "for"),
    "to": "to",
}
# As a target's last word one of these is part of a verb ("sign in"), and must be in the label.
PARTICLES = word_set("in on out up off down")
BESIDE = word_set("beside near above below under")
GRAMMAR = (
    ARTICLES
    | PRONOUNS
    | set(RELATIONS)
    | word_set("""and as thats which who whose me myself there here just please
        one ones actually really little also too again now""")
)

SIGNS = word_set("dot slash dash hyphen underscore")

# Grammar only after "that", "which" or "who". Anywhere else they make a remark of the words.
COPULAS = word_set("is are has have")
QUESTION_WORDS = word_set("what which whose when where who why how")
RELATIVES = word_set("that which who where")
# They make a command conditional, negative, past or someone else's. Unless a label holds such a
# word, nothing is done or offered.
HEDGES = COPULAS | word_set("""
    not dont never if unless except without or when whenever until once while isnt doesnt didnt
    wont wouldnt shouldnt couldnt cant havent hasnt wasnt neither nor was were did had said told
    tells yesterday tomorrow tonight later ago earlier already used because why whether
    accidentally nearly almost clicking clicked pressing pressed whichever whatever
""")
# They ask for judgement or for other sites, whatever the next page turns out to hold.
OPEN_ENDED = word_set("compare elsewhere sites best good nice suitable summarise summarize")
REPORTING = word_set("said says told tells asked wants")
CONDITIONS = word_set("if unless whenever whichever provided assuming")
# Words with one of these tell of another time, of a habit or of someone else.
NARRATING = REPORTING | word_set("""
    was did had lost forgot clicking
    gave went came saw bought brought thought yesterday ago accidentally
    always never usually often nearly already later tomorrow anyway people everybody
    sister brother neighbour neighbor friend colleague
""")
BEFORE_AN_ADJECTIVE = ARTICLES | word_set(
    "is are be been get it them all thats were im hes shes its ive weve"
)

# A label with one of these is the opposite of the label without it.
NEGATING = word_set(
    "not no dont cannot cant never without non disable deactivate hide undo stop un"
)
SWEEPING = word_set("all everything every")
# Verbs for which an unspoken "all" in the label does no harm: "Accept all cookies".
SWEEPING_FREELY = word_set("accept allow reject decline view see show browse shop search")
# A label's words that nobody need say.
SOFT = word_set("""view see show open go read browse visit explore manage now page select choose new
    toggle""")
RETURNING = {words("return to"), words("back to")}
# Nor these, at a label's end: "Contact us".
SOFT_ENDING = word_set("us only modal dialog optional required")

# What the labels of controls start with, and so what a command may start with.
VERBS = word_set("""
    accept acknowledge activate add adopt allow answer apply approve archive assign attach attend
    ban bid block book bookmark borrow buy call cancel change check claim clear clone close comment
    compare complete compose confirm connect contact continue copy create deactivate decline delete
    deny deploy destroy disable discard disconnect dislike dismiss dispute donate download downgrade
    downvote drop duplicate edit email empty enable end enrol enroll erase escalate export extend
    favorite favourite finish flag follow forward generate get give grant heart hide hold import
    install invite join keep kick launch leave like load lock log make mark merge message modify
    move mute order pause pay pin place play post preview print promote publish purchase queue rate
    react rebook redeem refill refresh refund refuse register reject release reload remind remove
    rename renew rent reopen reorder reply report repost request reschedule resend reserve reset
    resolve respond restart restore resume retry return retweet review revoke rsvp run save schedule
    sell send share ship sign skip snooze sort star start stop submit subscribe suspend swap sync
    track transfer trash unarchive unblock unfollow uninstall unlike unlock unmute unpin unpublish
    unstar unsubscribe unwatch update upgrade upload upvote use verify vote watch withdraw write
""")
# Verbs that as often begin the name of a place: "Order history", "Book club".
NOUN_VERBS = word_set("""
    order book post message comment report call share download schedule transfer watch star rate
    print export import track vote play start register claim contact request sort place update
    upgrade return refund trash archive review email log favorite favourite bookmark queue release
    purchase change check upload
""")
# These begin a command whatever the page shows, so they end free text: "type hi and press enter".
COMMAND_VERBS = word_set("click press tap hit scroll tick untick uncheck select submit type paste")
CLICKING = word_set("click tap and")
ADDING = word_set("add plus increase increment more")
UP, DOWN = word_set("up"), word_set("down")
LOWERING = word_set("minus decrease decrement fewer less subtract")
OTHER_VERBS = word_set(
    "find open go show read search set choose pick turn tell take put do bring pull"
)
IMPERATIVES = VERBS | COMMAND_VERBS | OTHER_VERBS
# The verbs that are worth looking for in menus.
DEEDS = VERBS | word_set("label tag trash bin zip compress unzip split format toggle")
NEED_A_PLACE = word_set("move add put send copy save sign log")
# To click a thing's name never does one of these.
HANDLING = word_set("""delete remove rename archive mute block pin move share duplicate export print
    suspend forward compress unassign mark""")
ENDS_AN_OBJECT = word_set("to as with into saying and then")
SELECTED = word_set("selected checked marked")
DRAWN_ON = SELECTED | word_set("on active done")
FILES = word_set("file folder document page")
IT, FOR = "it", "for"
SUBJECTS = word_set("i im ive id ill we were weve you youre he she they theyre hes shes")
STORED = frozenset(("my", "saved", "stored"))
SEARCH = word_set("search magnifier")
REVERSAL = "un"
OTHER = word_set("other")
SWITCHES = word_set("toggle switch")
UPLOADING = word_set("upload attach browse file")
OPENING = word_set("view open details see read show more")
LABEL_VERBS = VERBS | OPENING
PICKING = word_set("select choose pick")
SUBMITTING = word_set("""submit send save continue next done apply register sign log login post
    reply comment go ok confirm create add book update forward search publish""")
SENDING = word_set("post send submit")
NOT_SENDING = word_set("save cancel discard delete remove reset clear attach upload back")
FINISHING = SENDING | word_set("create add confirm apply publish finish update")
# Other ways for a button to say "save". The last few may also send something off.
UPDATING = word_set("update")
KEEPING = word_set("save apply ok done")
SAVING = UPDATING | KEEPING | word_set("submit confirm create")
CHANGES = word_set("changes edits")
# A lone button with one of these verbs is for the list or the filter that is on show.
NARROWING, NARROWED = word_set("apply filter sort refresh"), word_set("list table filter")
SEARCHING = word_set("search find magnifier")
MENUS = word_set("menu options actions dots ellipsis kebab overflow")
SIGNING_OUT = {words(one) for one in ("log out", "logout", "sign out", "signout", "log off")}
THE_USERS_MENU = (words("user menu"), words("account menu"))
PICTURES = word_set("""plus minus pencil pen trash gear cog bell paperclip star heart eye lock flag
    envelope clock calendar house printer funnel wrench tick check""")
A_MENU = words("menu more")
MENU_NAMES = MENUS.union(A_MENU)

# Nouns for any item of any list.
ANY_ITEM = word_set("item row entry line thing result card listing record option match hit")
ANY_ITEM |= word_set("anything something")
# What an item is, which its own words seldom say: no row of a timetable says "flight".
ITEM_NOUNS = ANY_ITEM | word_set("""
    product post article story email mail message headline comment review tweet video file task
    order offer deal flight train bus ticket trip fare seat hotel room stay booking reservation
    appointment slot meeting event session class course lesson job role position application
    candidate song track album episode show movie film playlist book recipe dish meal restaurant
    place plan tier package bill invoice payment transaction charge expense member user person
    contact friend customer employee student patient device document doc folder attachment photo
    picture image note reminder todo issue bug request notification conversation chat thread
    project property apartment house car prescription report invite invitation channel survey
    parcel shipment delivery loan claim game server tour workout rule alarm shift chore profile
""")
# What an option is, which no page need say: "business class", "dark mode".
SORTS = word_set("""class color colour size mode theme view version method type language plan tier
    option setting filter order only""")
# Parts of a page, which need not be named on it.
PARTS = word_set("""section area part panel group list table page form screen box block widget menu
    dialog popup window modal banner bar column category heading question text word notice folder
    site website side app tab settings""")
SCREENS = word_set("page screen section area tab site")
EDITING = word_set("edit rename")
PARTS_OF_AN_HOUR, PAST = word_set("half quarter"), "past"
CREATING = word_set("compose create add write new")
BASKETS = word_set("cart basket bag trolley order list")
SETTING_ASIDE = word_set("wishlist wish favorites favourites compare comparison watchlist")
FOLDERS = word_set("archive trash bin")
HEADINGS = word_set("title heading name")
MY, YOU = "my", word_set("you me")
NEW = word_set("new")
COMPOUNDS = {words("search result"): words("result")}
DETERMINERS = frozenset(("the", "my", "your"))
CLOSE = words("close")
CALLED = words("regarding")  # what `macros.PREPOSITIONS` makes of "called"
PART_OF = word_set("of")
# After a search, "her record" is the result.
RECORDS = word_set("record page profile details entry account one")
POSSESSIVES = word_set("his her their its")
RESULTS = word_set("result")
ORDINALS = word_set("first second third last")
ADVERTS = {words(one) for one in ("ad", "advert", "advertisement", "sponsored", "promoted")}
# What people call each kind of block.
REGIONS = {
    "navigation": word_set("navigation nav navbar sidebar top"),
    "banner": word_set("header top"),
    "contentinfo": word_set("footer bottom"),
    "complementary": word_set("sidebar aside"),
    "dialog": word_set("dialog popup modal prompt"),
    "alert": word_set("alert notification warning"),
    "main": word_set("main content"),
}
# Words before a name, or over its column, that say how an item is related to it.
CUES: dict[str, Relation] = {
    **dict.fromkeys(word_set("from by sender author origin"), "from"),
    **dict.fromkeys(word_set("to recipient destination cc"), "to"),
}
# A title's name for its thing ends before one of these: "Typo in footer".
AFTER_HEAD = word_set("in on at for from to with about when after by is are was were not cannot")

KINDS = {
    "button": "button",
    "link": "link|hyperlink",
    "icon": "icon|symbol|image|picture|logo|arrow",
    "tab": "tab",
    "checkbox": "checkbox|check box|tick box|tickbox",
    "radio": "radio|radio button|radio option",
    "switch": "switch|toggle|toggle switch",
    "option": "option|choice|suggestion",
    "menu item": "menu item|menu option|menu entry",
    "menu": "menu",
    "section": "section|panel|accordion|header|heading|column",
    "text box": "text box",
    "text field": "textbox|text field|textfield|text input|input box|input field|input textbox",
    "text area": "textarea|text area|editor",
    "field": "field|input|form field|bar",
    "box": "box",
    "dropdown": "dropdown|drop down|list|selector|picker|combo box|combobox|listbox|list box"
    "|dropdown menu|drop down menu|dropdown list|drop down list|select box|scroll list",
    "slider": "slider|slide bar",
    "number field": "spinner|stepper|number field|number box",
    "control": "element|control|widget|word|text",
}
# Alone, these are more often things of their own than kinds of control: "open my list".
ALSO_THINGS = word_set("list bar picture image text word column header heading choice editor")
# What a control with no label goes by.
ROLE_NAMES = {
    "code": "code",
    "date": "date",
    "datetime-local": "date time",
    "time": "time",
    "color": "color",
    "file": "upload file",
    "searchbox": "search",
    "email": "email",
    "password": "password",
    "tel": "phone",
}
