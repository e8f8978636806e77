"""The ways a command stops short."""


class Miss(Exception):
    """This reading of the command does not fit the page. `closeness` ranks the explanations."""

    def __init__(self, say: str = "", closeness: float = 0.5) -> None:
        super().__init__(say)
        self.say = say
        self.closeness = closeness if say else 0.0


class Stopped(Exception):
    """The command was understood and could not be carried out, or was called off."""


class NewCommand(Exception):
    """The reply to a question was not an answer but something else to do."""

    def __init__(self, words: str) -> None:
        super().__init__()
        self.words = words
