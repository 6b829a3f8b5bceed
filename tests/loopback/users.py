"""A person at a Discord client. Every action is sent at once and returns an Interaction to await.

A user can click sooner than discord.py stores the view or modal that it has just sent, and that click
is lost. Dynamic items and `on_interaction` have no such gap.
"""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from .components import BUTTON, CHECKBOX, LABEL, RADIO_GROUP, ROW, SELECTS, TEXT_INPUT, walk
from .guilds import MEMBER_PERMISSIONS, Channel, Role
from .identity import APPLICATION_ID, LONG_AGO, Json, snowflake, user_payload
from .interactions import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL, MODAL_SUBMIT, Interaction
from .limits import FILE_BYTES
from .messages import File, Message

if TYPE_CHECKING:
    from .server import FakeDiscord

SUBCOMMAND_TYPES = (1, 2)


@dataclass(eq=False)
class User:
    discord: "FakeDiscord" = field(repr=False)
    channel: Channel
    name: str
    permissions: int = MEMBER_PERMISSIONS
    roles: list[Role] = field(default_factory=list)
    id: int = field(default_factory=snowflake)
    seconds_ahead: int = 0  # added to the time in their interactions' ids

    def at(self, channel: Channel) -> "User":
        """The same person in another channel."""
        return replace(self, channel=channel)

    def slash(self, path: str, /, **options: Any) -> Interaction:
        """Runs a command such as "fight start". A value may be a User, Role, Channel or File."""
        return self._send(COMMAND, self._command(path, options))

    def autocomplete(self, path: str, option: str, typed: str = "", /, **others: Any) -> Interaction:
        return self._send(AUTOCOMPLETE, self._command(path, others | {option: typed}, focused=option))

    def click(self, message: Message, button: str) -> Interaction:
        """Presses a button, named by its label or custom_id."""
        for part in walk(message.components):
            if part["type"] == BUTTON and button in (part.get("label"), part.get("custom_id")):
                return self._use(message, part, {})
        raise LookupError(f"No button {button!r} among {message.buttons}")

    def choose(self, message: Message, *values: Any, select: str | None = None) -> Interaction:
        """Picks by label or value. `select` is a custom_id or placeholder; by default, the first select."""
        for part in walk(message.components):
            if part["type"] in SELECTS and select in (None, part["custom_id"], part.get("placeholder")):
                if not part.get("min_values", 1) <= len(values) <= part.get("max_values", 1):
                    raise LookupError(f"{len(values)} cannot be picked in {part}")
                resolved: Json = {}
                picked = [self._pick(part, value, resolved) for value in values]
                return self._use(message, part, {"values": picked, "resolved": resolved})
        raise LookupError(f"No such select in {message.components}")

    def submit(self, opened: Interaction, values: Json | None = None) -> Interaction:
        """Submits the modal that answered `opened`. Keys are labels or custom_ids; others keep defaults."""
        if opened.type != MODAL:
            raise LookupError(f"The answer was not a modal: {opened}")
        unused, resolved, filled = dict(values or {}), {}, []
        for part in opened.data["components"]:
            if part["type"] == LABEL:
                entry = self._fill(part["component"], part["label"], unused, resolved)
                filled.append({"type": LABEL, "component": entry})
            elif part["type"] == ROW:
                entries = [
                    self._fill(each, each.get("label"), unused, resolved) for each in part["components"]
                ]
                filled.append({"type": ROW, "components": entries})
            else:
                filled.append({"type": part["type"]})
        if unused:
            raise LookupError(f"The modal has no fields {list(unused)}")
        data = {"custom_id": opened.data["custom_id"], "components": filled, "resolved": resolved}
        return self._send(MODAL_SUBMIT, data, opened.source)

    def member_payload(self) -> Json:
        return {
            "user": user_payload(self.id, self.name),
            "roles": [str(role.id) for role in self.roles],
            "permissions": str(self.permissions),
            "joined_at": LONG_AGO,
            "flags": 0,
        }

    def _command(self, path: str, values: Json, focused: str | None = None) -> Json:
        name, *subcommands = path.split()
        definition = _named(list(self.discord.commands.values()), name)
        resolved: Json = {}
        data = node = {"id": definition["id"], "name": name, "type": 1, "resolved": resolved}
        for name in subcommands:
            definition = _named(definition.get("options", []), name)
            node["options"] = [{"name": name, "type": definition["type"]}]
            node = node["options"][0]
        declared = definition.get("options", [])
        for option in declared:
            needed = option["type"] in SUBCOMMAND_TYPES or (option.get("required") and not focused)
            if needed and option["name"] not in values:
                raise LookupError(f"/{path} needs {option['name']!r}")
        node["options"] = []
        for name, value in values.items():
            option = _named(declared, name)
            entry = {"name": name, "type": option["type"], "value": self._resolve(value, resolved)}
            node["options"].append(entry | {"focused": True} if name == focused else entry)
        return data

    def _resolve(self, value: Any, resolved: Json) -> Any:
        """Turns an object into its id and describes it in `resolved`. Plain values pass through."""
        if isinstance(value, User):
            member = value.member_payload()
            described = {"users": member.pop("user"), "members": member}
        elif isinstance(value, Role):
            described = {"roles": value.payload()}
        elif isinstance(value, Channel):
            described = {"channels": value.payload() | {"permissions": str(self.permissions)}}
        elif isinstance(value, File):
            described = {"attachments": self.discord.host(value).payload()}
        else:
            return value
        for kind, payload in described.items():
            resolved.setdefault(kind, {})[str(value.id)] = payload
        return str(value.id)

    def _pick(self, part: Json, value: Any, resolved: Json) -> str:
        if "options" not in part:
            return self._resolve(value, resolved)
        for option in part["options"]:
            if value in (option["label"], option["value"]):
                return option["value"]
        raise LookupError(f"No option {value!r} in {part['options']}")

    def _fill(self, part: Json, label: str | None, unused: Json, resolved: Json) -> Json:
        given = unused.pop(part["custom_id"], unused.pop(label, None))
        entry = {"type": part["type"], "custom_id": part["custom_id"]}
        if part["type"] == TEXT_INPUT:
            return entry | {"value": part.get("value", "") if given is None else given}
        if part["type"] == CHECKBOX:
            return entry | {"value": part.get("default", False) if given is None else given}
        if given is None:
            picked = [option["value"] for option in part.get("options", []) if option.get("default")]
        else:
            picked = [self._pick(part, v, resolved) for v in (given if isinstance(given, list) else [given])]
        if part["type"] == RADIO_GROUP:
            return entry | {"value": picked[0] if picked else None}
        return entry | {"values": picked}

    def _use(self, message: Message, part: Json, data: Json) -> Interaction:
        if part.get("disabled"):
            raise LookupError(f"Disabled: {part}")
        return self._send(
            COMPONENT, data | {"component_type": part["type"], "custom_id": part["custom_id"]}, message
        )

    def _send(self, kind: int, data: Json, source: Message | None = None) -> Interaction:
        channel, interaction_id = self.channel, snowflake() + (self.seconds_ahead * 1000 << 22)
        guild_id = str(channel.guild.id)
        payload = {
            "id": str(interaction_id),
            "application_id": APPLICATION_ID,
            "type": kind,
            "token": f"secret-{channel.id}-{interaction_id}",
            "version": 1,
            "data": data,
            "guild_id": guild_id,
            "guild": {"id": guild_id, "locale": "en-US", "features": []},
            "channel_id": str(channel.id),
            "channel": channel.payload(),
            "member": self.member_payload(),
            "app_permissions": str(channel.app_permissions),
            "attachment_size_limit": FILE_BYTES,
            "authorizing_integration_owners": {"0": guild_id},
            "context": 0,
            "locale": "en-US",
        }
        if source:
            payload["message"] = source.payload()
        return self.discord.send(Interaction(payload, channel, source))


def _named(definitions: list[Json], name: str) -> Json:
    for definition in definitions:
        if definition["name"] == name:
            return definition
    raise LookupError(f"The bot registered no {name!r}, only {[each['name'] for each in definitions]}")
