"""Discord's HTTP responses."""

import json
from typing import Any

from aiohttp import web


def reply_json(body: Any, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    # discord.py parses a body only under this exact content type, with no charset.
    return web.Response(
        body=json.dumps(body).encode(),
        status=status,
        content_type="application/json",
        headers=headers,
    )


def error(status: int, code: int, message: str) -> web.Response:
    return reply_json({"code": code, "message": message}, status)
