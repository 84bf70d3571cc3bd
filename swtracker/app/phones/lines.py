"""The `share-table` lines. Nothing that they do is saved in the campaign, or undone."""

from typing import TYPE_CHECKING, Any, Literal

from swtracker.app.phones import sharing
from swtracker.app.session import Session, SessionCommand
from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.names import matching
from swtracker.core.refusal import Refused
from swtracker.core.table import Result
from swtracker.core.wording import counted, quoted
from swtracker.core.words import Words

if TYPE_CHECKING:
    from swtracker.app.phones.shared_table import SharedTable
    from swtracker.web.phones import Phone

Step = Literal["on", "off", "list", "keep", "forget", "renew", "admit", "decline", "remove"]
_LABELS: dict[Step, str] = {
    "on": "share the table with the players' phones",
    "off": "stop sharing the table",
    "list": "list the phones",
    "keep": "keep this address for the campaign",
    "forget": "use a new address each time",
    "renew": "change the address, shutting every phone out",
    "admit": "let that phone play its hero",
    "decline": "leave that phone to watch",
    "remove": "shut that phone out",
}


class ShareTable(SessionCommand):
    step: Step
    local: bool = False
    phone: str = ""
    """Its number, or the name of the hero that it has claimed."""

    def label(self, state: Any) -> str:
        return _LABELS[self.step]

    def apply(self, session: Session) -> str:
        switch = sharing.of(session)
        if self.step == "off":
            switch.stop()
            return "The table is not shared"
        if self.step == "on":
            return f"The table is shared at {switch.start(local=self.local).url}"
        table = switch.shared()
        match self.step:
            case "list":
                phones = [account(table, each) for each in table.phones.present()]
                return "; ".join(phones) or "No phone has come yet"
            case "keep" | "forget":
                table.keep(self.step == "keep")
                switch.changed()
                return "The address is kept" if table.kept else "The address will be new next time"
            case "renew":
                if kept := table.kept:
                    table.keep(False)
                switch.stop()
                table = switch.start(local=table.local)
                if kept:
                    table.keep(True)
                return f"The table is shared at {table.url}"
        return self._decide(table, self._phone(table))

    def result(self, session: Session) -> Result:
        table = sharing.of(session).table
        if table is None:
            return {"url": None, "phones": []}
        phones = [
            {
                "number": each.number,
                "hero": table.name_of(each) or None,
                "admitted": each.admitted,
                "connected": each.connections > 0,
            }
            for each in table.phones.present()
        ]
        return {"url": table.url, "phones": phones}

    def _phone(self, table: "SharedTable") -> "Phone":
        phones = {str(each.number): each for each in table.phones.present()}
        heroes = {number: table.name_of(each) for number, each in phones.items()}
        numbers = [self.phone] if self.phone in phones else matching(self.phone, heroes)
        found = [phones[number] for number in numbers]
        if self.step != "remove":
            found = [each for each in found if not each.admitted] or found
        if not found:
            raise Refused(f"No phone has the number or the hero {quoted(self.phone)}")
        if len(found) > 1:
            raise Refused(
                f"{counted(len(found), 'phone')} claim a hero of that name; give a phone's number"
            )
        return found[0]

    def _decide(self, table: "SharedTable", phone: "Phone") -> str:
        if self.step == "remove":
            table.phones.remove(phone.token)
            return f"Phone {phone.number} is shut out"
        if self.step == "decline":
            table.phones.claim(phone.token, "")
        else:
            table.admit(phone)
        return account(table, table.phones.get(phone.token))


def account(table: "SharedTable", phone: "Phone") -> str:
    if not phone.hero:
        return f"Phone {phone.number} is watching"
    verb = "plays" if phone.admitted else "asks to play"
    return f"Phone {phone.number} {verb} {table.name_of(phone)}"


def _read(words: Words, state: object) -> Command:
    step = words.one_of(_LABELS)
    if step in ("admit", "decline", "remove"):
        name = words.rest() if words.ahead()[1:] else words.take("a phone's number or its hero")
        return ShareTable(step=step, phone=name)
    return ShareTable(step=step, local=step == "on" and words.flag("local"))


VERB: Verb[Any] = Verb(
    "share-table on [local]|off|list|keep|forget|renew|admit PHONE|decline PHONE|remove PHONE",
    "Serve the players' phones, and say who may play",
    _read,
    head_words=1,
)
