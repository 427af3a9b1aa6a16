"""Tells from the screen what the game is waiting for, where NLE's flags don't."""

import re

from polyrules.nle._frame import NO_CURSOR, PROMPTS_FORMAT, WIDTH

# The start of a choice of square, and what the game says during one.
AIMING = re.compile(
    r"\(For instructions type|Pick an object\.|Move cursor to |Pay whom\?"
    r"|Where do you (?:and .* )?want to (?:be teleported|travel|jump|hit|cast|center)"
    r"|Can't find dungeon feature|Unknown direction: .*\(use "
    r"|imiting targets|Automatic description |sing a menu to show|kipping over similar terrain"
)
_PAGE = re.compile(rb"\(\d+ of \d+\)")
# Without a cursor. A question that has been answered can stay up, but with its answer.
_QUESTION = re.compile(
    r"(?:\] ?(?:\(.\) ?)?|direction[^.]*[?)] ?)$"
    r"|^(?:What|For what|To what|Call|Become|Specify|Replace annotation|Extended command) "
    r"[^\[]*?[?:](?! \[[^]]*\] )"
)


def guess_prompts(screen: bytes, message: str, cursor: bytes) -> bytes:
    """What `misc` would hold. It doesn't tell a key from a line."""
    waits = b"--More--" in screen or b"(end)" in screen or bool(_PAGE.search(screen))
    if cursor == NO_CURSOR:
        asks = bool(_QUESTION.search(message))
    else:
        row, column = cursor
        # A prompt that wraps has the cursor at its end.
        wraps = len(message) >= WIDTH - 1 and row <= len(message) // (WIDTH - 1)
        asks = row == 0 or (wraps and screen[row * WIDTH + column] == ord(" "))
    return PROMPTS_FORMAT.pack(asks and not waits, False, waits)


def is_unflagged_prompt(top_line: str, message: str) -> bool:
    """The prompt after "#", a search in a menu, or a count."""
    if top_line.startswith(("# ", "Search for:", "Count: ")):
        # The description of the symbol "#" has more spaces after it.
        return not re.match(r"# {8}\S", top_line)
    # The first digit of a count of items.
    return message[-1:].isdigit() and message[-3:-1] == "] "
