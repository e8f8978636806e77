"""Words that are told apart only in writing, and figures that are easily confused."""

import re
from collections.abc import Iterator

_NAMES = """
    Aaron/Erin Alan/Allan/Allen Alison/Allison Amy/Aimee Ann/Anne Anna/Ana Ashley/Ashleigh
    Brian/Bryan Brown/Browne Carl/Karl Carol/Carole Catherine/Katherine/Kathryn Chris/Kris
    Claire/Clare/Clair Clark/Clarke Cook/Cooke Davis/Davies Eric/Erik Frances/Francis Gail/Gayle
    Gray/Grey Green/Greene Hannah/Hanna Ian/Iain Isabel/Isabelle/Isobel Jane/Jayne Jean/Gene
    Jeff/Geoff Jeffrey/Geoffrey Jerry/Gerry Jill/Gill Joe/Jo John/Jon Kate/Cate Kelly/Kelley
    Kim/Kym Lee/Leigh/Li Lewis/Louis Lindsay/Lindsey Lynn/Lynne/Lin Mark/Marc Megan/Meghan
    Mohammed/Muhammad/Mohamed Moore/Moor/More Neil/Neal/Niall Neve/Niamh Nick/Nik Philip/Phillip
    Rachel/Rachael Reed/Reid/Read Rhys/Reece/Reese Sarah/Sara Sean/Shaun/Shawn Smith/Smyth/Smythe
    Sophia/Sofia Stephen/Steven Stewart/Stuart Taylor/Tailor Teresa/Theresa Thompson/Thomson
    White/Whyte Wright/Right Young/Yung Zoe/Zoey
"""
_WORDS = """
    accept/except ad/add affect/effect air/heir aisle/isle allowed/aloud ate/eight bare/bear
    bass/base be/bee beach/beech berry/bury berth/birth blew/blue board/bored
    brake/break bread/bred buy/by/bye capital/capitol cell/sell cent/sent/scent cereal/serial
    check/cheque/czech chili/chilly/chile cite/site/sight coarse/course complement/compliment
    council/counsel crew/crewe currant/current days/daze dear/deer dew/due die/dye draft/draught
    fair/fare feat/feet find/fined flea/flee flew/flu/flue flour/flower for/four/fore forth/fourth
    genes/jeans grate/great grease/greece groan/grown guessed/guest hair/hare hall/haul heal/heel
    hear/here heard/herd hi/high higher/hire hole/whole hour/our hungry/hungary idle/idol in/inn
    its/it's key/quay knew/new knight/night knot/not know/no knows/nose lead/led leads/leeds
    leak/leek lessen/lesson licence/license loan/lone made/maid mail/male main/maine/mane
    meat/meet medal/metal meter/metre miner/minor missed/mist morning/mourning none/nun one/won
    oar/or/ore pail/pale pain/pane pair/pear/pare passed/past patience/patients pause/paws
    peace/piece peak/peek pedal/peddle plain/plane pole/poll pool/poole poor/pour/pore
    practice/practise pray/prey principal/principle profit/prophet rain/reign/rein raise/rays
    read/red real/reel right/write/rite ring/wring road/rode role/roll rome/roam root/route
    rose/rows sail/sale scene/seen sea/see seam/seem seoul/soul/sole sew/so/sow some/sum son/sun
    stair/stare stake/steak stationary/stationery steal/steel storey/story suite/sweet tail/tale
    tea/tee team/teem their/there/they're threw/through thyme/time tide/tied tire/tyre to/too/two
    toe/tow vain/vein wait/weight waist/waste wales/whales war/wore ware/wear/where way/weigh
    weak/week weather/whether which/witch whine/wine who's/whose wood/would you're/your
"""
_GROUPS = [group.split("/") for group in f"{_NAMES} {_WORDS}".casefold().split()]
# Other ways to write a name that is in no list.
_RESPELLINGS = (
    ("(?<=[^aeiou])y$", "ie"),
    ("(?<=[^aeiou])y$", "ey"),
    ("(ie|ey|i)$", "y"),
    ("^c(?=[aoulr])", "k"),
    ("^k(?=[aoulr])", "c"),
    ("ph", "f"),
    ("son$", "sen"),
    ("sen$", "son"),
    (r"([lmnrst])\1", r"\1"),
    ("(?<=[lnrk])e$", ""),
    ("(?<=[lnrk])$", "e"),
)
_TEEN_OR_TY = re.compile(r"1(?P<teen>[3-9])|(?P<ty>[3-9])0")


def homophones(word: str) -> Iterator[str]:
    """In lower case. "Fifteen" and "fifty" count too."""
    word = word.casefold()
    yield from (other for group in _GROUPS if word in group for other in group if other != word)
    for found in _TEEN_OR_TY.finditer(word):
        other = f"{found['teen']}0" if found["teen"] else f"1{found['ty']}"
        yield word[: found.start()] + other + word[found.end() :]


def respellings(name: str) -> Iterator[str]:
    name = name.casefold()
    others = (re.sub(pattern, other, name, count=1) for pattern, other in _RESPELLINGS)
    return (other for other in others if other != name)
