"""Users' text, made safe to put into a message.

discord.utils.escape_markdown misses a second masked link, headings, lists, mentions, timestamps,
URLs and bidi controls.
"""

import re
from functools import lru_cache

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_MARKUP = re.compile(r"[\\*_~|`\[\]<>#]|^[-+]")
_NUMBERED_LIST = re.compile(r"^(\d+)\.(?= )")
# A backslash does not stop a mention or a link, but a zero-width space does.
_LIVE = re.compile(r"@|:(?=//)|(?<=discord)\.|(?<=www)\.", re.IGNORECASE)


# A custom emoji, a channel, or a link to one. None of them pings, or hides where it leads.
_HARMLESS = re.compile(
    r"(<a?:\w{2,32}:\d{15,20}>|<#\d{15,20}>|https://discord\.com/channels(?:/\d{15,20}){2,3}(?!\S))",
    re.ASCII,
)


@lru_cache(maxsize=1024)  # each board names the same few players again
def escape(text: str, limit: int = 1000) -> str:
    """One line that shows as `text` does, cut to `limit` characters after escaping."""
    line = _defuse(_one_line(text))
    return line if len(line) <= limit else line[: limit - 1].rstrip("\\") + "…"


def escape_prize(text: str) -> str:
    """As `escape`, but custom emoji and channels show as meant. It at most doubles in length."""
    parts = _HARMLESS.split(_one_line(text))
    return "".join(part if index % 2 else _defuse(part) for index, part in enumerate(parts))


def _one_line(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


def _defuse(line: str) -> str:
    line = _MARKUP.sub(lambda mark: "\\" + mark[0], line)
    line = _NUMBERED_LIST.sub(lambda item: item[1] + "\\.", line)
    return _LIVE.sub(lambda mark: mark[0] + "\u200b", line)
