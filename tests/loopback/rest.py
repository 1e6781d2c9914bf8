"""The REST half of the loopback Discord."""

import asyncio
import copy
import json
import re
import time
from collections import Counter
from typing import Any

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.checks import broken_command_rule, broken_rule, fits_schema, walk
from tests.loopback.limits import MOST_GUEST_FOLLOW_UPS, Limits
from tests.loopback.payloads import Json
from tests.loopback.replies import Reply
from tests.loopback.responses import error, reply_json

TOKEN = "OTAwMDAwMDAwMDAwMDAwMDAx.loopback.not-a-real-token"
HUMAN_PAUSE = 0.05


def as_fetched(commands: list[Json], translated: bool) -> list[Json]:
    """Translations come only on request, and never one that equals the default."""
    commands = copy.deepcopy(commands)
    for node in list(walk(commands)):
        for key in ("name", "description"):
            texts = node.pop(f"{key}_localizations", None) or {}
            if translated and key in node:
                kept = {locale: text for locale, text in texts.items() if text != node[key]}
                node[f"{key}_localizations"] = kept or None
    return commands


class Rest:
    port: int
    message_content_allowed: bool

    def __init__(self, validate: bool) -> None:
        self.validate = validate
        self.commands: list[Json] = []
        self.calls: Counter[str] = Counter()
        self.faults: list[str] = []  # what the real Discord would have refused
        self.posts: list[Json] = []  # bodies sent outside a first reply
        self.replies: dict[str, Reply] = {}  # by token
        self.uploads: dict[str, bytes] = {}  # the latest file of each name
        self.portal = payloads.portal()
        self.logins_left = 1000
        self.limits = Limits()
        self.messages: dict[str, Json] = {}  # all that have not been deleted, oldest first
        self._by_nonce: dict[str, Json] = {}
        self._unchecked: list[tuple[str, str, str]] = []  # path, method and body

    def forget(self) -> None:
        """Let go of all that has been said, in a long run."""
        self.replies.clear()
        self.messages.clear()
        self.limits.forget_closed()

    def check_schema(self) -> None:
        """Add a fault for each body so far that breaks Discord's schema.

        A body can take a second, so this waits until the end. Requests that arrived meanwhile
        would seem to have come later and closer together, and so to break a rate limit.
        """
        for path, method, body in self._unchecked:
            if not fits_schema(path, method, json.loads(body)):
                self.faults.append(f"{method.upper()} {path} breaks Discord's schema: {body[:400]}")
        self._unchecked.clear()

    def _check_later(self, path: str, method: str, body: Any) -> None:
        if self.validate:
            self._unchecked.append((path, method, json.dumps(body)))

    def _check_rules(self, body: Json, new: bool) -> None:
        if self.validate and (rule := broken_rule(body, new)):
            self.faults.append(rule)

    def _keep(self, message: Json, changes: Json) -> Json:
        """Store a message. An edit changes only the fields it names, and never who can see it."""
        message |= {
            k: changes[k] or type(message[k])()
            for k in ("content", "embeds", "components")
            if k in changes
        }
        message["flags"] |= (changes.get("flags") or 0) & ~64
        if changes and (rule := self.validate and broken_rule(message, new=False)):
            self.faults.append(rule)  # as when an edit leaves an embed beside Components V2
        for node in walk(message["components"]):  # Discord resolves each attachment://
            if node.get("type") == 13:
                node |= {"name": "file", "size": 0}
        self.messages[message["id"]] = message
        return message

    async def _body(self, request: web.Request) -> Any:
        if request.content_type.startswith("multipart/"):
            fields = await request.post()
            files = (one for one in fields.values() if isinstance(one, web.FileField))
            self.uploads |= {one.filename: one.file.read() for one in files}
            return json.loads(str(fields["payload_json"]))
        return await request.json() if request.can_read_body else {}

    async def _callback(self, request: web.Request) -> web.Response:
        self.calls["callback"] += 1
        body = await self._body(request)
        reply = self.replies.get(request.match_info["token"])
        if reply is None or reply.expired:
            return error(404, 10062, "Unknown interaction")
        if reply.kind:
            self.faults.append("an interaction was acknowledged twice")
            return error(400, 40060, "Interaction has already been acknowledged.")
        pressed = reply.event.get("message")
        if body["type"] == 7 and pressed and pressed["id"] not in self.messages:
            return error(404, 10008, "Unknown Message")
        self._check_later(
            "/interactions/{interaction_id}/{interaction_token}/callback", "post", body
        )
        reply.kind, reply.body = body["type"], body.get("data") or {}
        answer: Json = {
            "interaction": {"id": request.match_info["id"], "type": reply.event["type"]}
        }
        reply.at = time.monotonic()
        self._check_rules(reply.body, new=reply.kind == 4)
        if reply.kind == 9 and reply.event["type"] == 5:
            self.faults.append("a modal was answered with a modal")
        if reply.kind in (4, 5):
            reply.message = self._keep(payloads.message(reply.event["channel_id"], reply.body), {})
        elif reply.kind in (6, 7) and "message" in reply.event:
            reply.message = self.messages.get(pressed["id"], pressed)
            if reply.kind == 7:
                self._keep(reply.message, reply.body)
            reply.body = dict(reply.message)
        if reply.message and reply.kind != 6:
            answer["interaction"]["response_message_id"] = reply.message["id"]
            answer["resource"] = {"type": reply.kind, "message": reply.message}
        if reply.kind == 6:  # a whole answer, though an edit may follow
            asyncio.get_running_loop().call_later(HUMAN_PAUSE, reply.done.set)
        elif reply.kind != 5:
            reply.done.set()
        return reply_json(answer) if "with_response" in request.query else web.Response(status=204)

    async def _rest(self, request: web.Request) -> web.Response:
        path, method = request.match_info["path"], request.method
        route = f"{method} " + re.sub(r"(token-)?\d{15,}", "{}", path)
        self.calls[route] += 1
        parts = path.split("/")
        response, headers = self.limits.admit(route, parts)
        if response is None:
            response = await self._serve(request, route, parts)
        response.headers.update(headers)
        return response

    async def _serve(self, request: web.Request, route: str, parts: list[str]) -> web.Response:
        path, method = request.match_info["path"], request.method
        body = await self._body(request)
        if parts[0] == "webhooks":
            if (refusal := self._use_token(parts[2], method)) is not None:
                return refusal
        elif request.headers.get("Authorization") != f"Bot {TOKEN}":
            return error(401, 0, "401: Unauthorized")
        if path == "users/@me":
            return reply_json(payloads.BOT)
        if path.endswith("applications/@me"):
            if method == "PATCH":
                self._check_later("/applications/@me", "patch", body)
                self.portal |= body
            return reply_json(payloads.application(self.message_content_allowed) | self.portal)
        if path.startswith("gateway"):
            limit = {"total": 1000, "remaining": self.logins_left, "max_concurrency": 1}
            limit["reset_after"] = 2 * 3600 * 1000
            return reply_json(
                {
                    "url": f"ws://127.0.0.1:{self.port}/gateway",
                    "shards": 1,
                    "session_start_limit": limit,
                }
            )
        if path.endswith("/commands"):
            if method == "PUT":
                self._check_later("/applications/{application_id}/commands", "put", body)
                self.faults += filter(None, map(broken_command_rule, body))
                known = {"application_id": payloads.APP_ID, "version": "1"}
                self.commands = [
                    {"description": ""} | c | known | {"id": payloads.snowflake()} for c in body
                ]
            translated = method == "PUT" or request.query.get("with_localizations") == "true"
            return reply_json(as_fetched(self.commands, translated))
        if "messages" in parts and method in ("PATCH", "DELETE"):
            if (refusal := self._cannot_change(parts)) is not None:
                return refusal
            if method == "DELETE":
                del self.messages[self._target(parts)]
                return web.Response(status=204)
        if route == "GET guilds/{}/members/{}":
            member = payloads.member(payloads.user_with_id(parts[-1]), 0)
            del member["permissions"]  # only an interaction has them
            return reply_json(member)
        if route == "GET channels/{}/messages":
            return reply_json(self._history(parts[1], request.query))
        if method == "PUT":
            self.posts.append({"route": route})
            return web.Response(status=204)
        if path.startswith("webhooks/") or "/messages" in path:
            return reply_json(self._post(route, parts, body))
        self.faults.append(f"{route} is not known to this stand-in")
        return error(404, 0, "404: Not Found")

    def _history(self, channel: str, query: Any) -> list[Json]:
        """The newest first."""
        before = int(query.get("before", 1 << 63))
        here = (m for m in reversed(self.messages.values()) if m["channel_id"] == channel)
        seen = [m for m in here if not m["flags"] & 64 and int(m["id"]) < before]
        return seen[: int(query.get("limit", 50))]

    def _target(self, parts: list[str]) -> str | None:
        if parts[-1] != "@original":
            return parts[-1]
        reply = self.replies.get(parts[2])
        return reply and reply.message and reply.message["id"]

    def _use_token(self, token: str, method: str) -> web.Response | None:
        """Returns a refusal, or None if the token is good for this request."""
        reply = self.replies.get(token)
        if reply is None or not reply.kind:
            return error(404, 10015, "Unknown Webhook")
        if reply.expired:
            return error(401, 50027, "Invalid Webhook Token")
        is_guest = "0" not in reply.event["authorizing_integration_owners"]
        if method == "POST" and is_guest and len(reply.follow_ups) == MOST_GUEST_FOLLOW_UPS:
            return error(400, 40094, "This interaction has had all its follow-ups")
        return None

    def _cannot_change(self, parts: list[str]) -> web.Response | None:
        message = self.messages.get(self._target(parts))
        if message is None or (parts[0] == "channels" and message["flags"] & 64):
            return error(404, 10008, "Unknown Message")
        return None

    def _post(self, route: str, parts: list[str], body: Json) -> Json:
        reply = self.replies.get(parts[2]) if parts[0] == "webhooks" else None
        method = route.split()[0]
        if body.get("enforce_nonce") and body["nonce"] in self._by_nonce:
            return self._by_nonce[body["nonce"]]
        if body:
            base = (
                "/webhooks/{webhook_id}/{webhook_token}"
                if reply
                else "/channels/{channel_id}/messages"
            )
            one = "/messages/{message_id}" if reply else "/{message_id}"
            self._check_later(base if method == "POST" else base + one, method.lower(), body)
            self._check_rules(body, new=method == "POST")
        waiting = reply and body and not reply.done.is_set()
        if waiting and reply.kind == 5 and method == "POST":
            self.faults.append("a follow-up took the place of a deferral, which is deprecated")
        if reply and reply.message and (parts[-1] == "@original" or (waiting and reply.kind == 5)):
            old = reply.message
        else:
            old = self.messages.get(parts[-1])
        message = self._keep(
            old or payloads.message(reply.event["channel_id"] if reply else parts[1], body), body
        )
        if reply and waiting:
            reply.body, reply.message, reply.at = dict(message), message, time.monotonic()
            reply.done.set()
        elif body:
            self.posts.append(body | {"route": route, "at": time.monotonic(), "to": parts[1]})
        if reply and method == "POST":
            reply.follow_ups.append(message)
        if "nonce" in body:
            self._by_nonce[body["nonce"]] = message
        return message
