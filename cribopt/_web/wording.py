"""The commands' messages, as the page says them."""

import re

_QUOTED = re.compile(r"(?<!\w)'.*?'(?!\w)")
_SENTENCE = re.compile(r"\S.*?(?:\.(?= )|$)")
_OPTION = re.compile(r"(?<!\S)--[a-z]")
_OR = ", or "


def without_options(message: str) -> str:
    """A remedy that needs a command-line option is left out. What is quoted is the user's own text,
    and stays whatever it says."""
    own = _QUOTED.sub(lambda quote: "'" * len(quote[0]), message)
    if not _OPTION.search(own):
        return message
    said = []
    for sentence in _SENTENCE.finditer(own):
        start, end = sentence.span()
        if not (option := _OPTION.search(own, start, end)):
            said.append(message[start:end])
        elif (other := own.rfind(_OR, start, option.start())) > 0:
            said.append(f"{message[start:other]}.")
    return " ".join(said)
