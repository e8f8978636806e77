"""Words that answer a question or steer the dialogue, as regular expressions."""

YES = "yes|yeah|yep|yup|sure|ok|okay|correct|confirm|confirmed|go ahead|do it|that's right"
POLITE = "please|thanks|thank you|uh|um|oh|well"
NO = "no|nope|neither|none( of (them|those))?|dismiss|skip"
STOP = (
    "(stop|cancel|abort|quit)( (it|that|this|everything|talking|reading|the form))?"
    "|never ?mind|forget it"
)
PAUSE = "wait|pause|hold on|hang on|(wait )?(a|one) (moment|second|sec|minute)"
RESUME = "go on|carry on|continue|resume|keep going|go ahead|proceed"
REPEAT = (
    "what|pardon( me)?|come again|what was (that|the question)"
    "|((can|could) you )?(repeat( (that|it|the question))?|say (that|it) again)"
)
SLEEP = "go (back )?to sleep|stop listening"
BEFORE_WAKE_WORD = "hey|hi|hello|ok|okay|oh|uh|um"
FILLER = "please|uh|um|oh|ok|okay|now|just|hey|thanks|thank you|sorry|alright|all right"
AROUND_STOP = f"{FILLER}|no|wait|actually"
AROUND_PAUSE = f"{FILLER}|no"
AROUND_RESUME = f"{FILLER}|yes|you can"
CORRECTION = rf"(({FILLER}) )*(no|nope|not|don't|wait|actually|sorry|oops|i meant?)\b|.*\binstead\b"
ORDER = (
    r"(please )?(click|tap|press|scroll|go (to|back|forward)|open|close|switch to|search for|reload"
    r"|refresh|read|show|zoom|type|fill|select|tick|untick|find|play|start dictation)\b"
)
NEW_TASK = rf"\W*new task([,.:;!]\s*(?=\w)|\s+(?={ORDER}))"
