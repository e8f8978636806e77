"""Words that say nothing of what a text is about."""

STOP_WORDS = frozenset(
    "a about an and are as at be by can did do does for from has have how i in is it me my of on "  # noqa: SIM905
    "or s that the there this to was were what when where which who why will with you your".split()
)
