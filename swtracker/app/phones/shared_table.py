"""A table while it is shared: keeping the server up to date, and running what the phones send."""

import secrets
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from swtracker.app.phones.views import PlayerViews
from swtracker.app.session import Session
from swtracker.core.board import FoeWounds
from swtracker.core.commands import Timing
from swtracker.core.play import Reply
from swtracker.core.refusal import Refused
from swtracker.storage.preferences import KeptAddress, Preferences
from swtracker.web import addresses
from swtracker.web.messages import Press
from swtracker.web.phones import Phone
from swtracker.web.server import Server

NOT_ADMITTED = "The GM has not let you in."
BUSY = "The GM is in the middle of something. Try again in a moment."
REFUSED = "The tracker could not take that. Ask the GM."


class SharedTable:
    def __init__(
        self,
        session: Session,
        post: Callable[[Callable[[], None]], None],
        changed: Callable[[], None],
        shown: tuple[FoeWounds, bool],
        *,
        local: bool,
    ) -> None:
        """`post` runs a job where the session may be used. Any thread may call `changed`."""
        self._session, self._post, self.local = session, post, local
        self.host = next(iter(self.hosts()), "")
        if not self.host:
            raise Refused("This computer is on no network. Join a Wi-Fi or a phone's hotspot first")
        kept = Preferences.load().kept_addresses.get(str(session.path))
        self.kept = kept is not None
        port = kept.port if kept else 0 if local else addresses.USUAL_PORT
        secret = kept.secret if kept else addresses.new_secret()
        self._views = PlayerViews(session.campaign, secrets.token_bytes(), {}, *shown)
        listening = addresses.listen(port, local=local)
        self._server = Server(listening, secret, self._views, self._submit, changed)
        self.phones = self._server.phones
        self._stopped = False

    def hosts(self) -> list[str]:
        return [addresses.LOOPBACK] if self.local else addresses.own()

    @property
    def url(self) -> str:
        return f"http://{self.host}:{self._server.port}/{self._server.secret}/"

    def qr_code(self) -> tuple[bytes, ...]:
        return addresses.qr_code(self.url)

    def keep(self, on: bool) -> None:
        """With the preferences, since a campaign's file may be passed around."""
        if self._session.path is None:
            raise Refused("Only a campaign with a file can keep its address")
        preferences, server = Preferences.load(), self._server
        address = KeptAddress(port=server.port, secret=server.secret) if on else None
        preferences.kept_addresses[str(self._session.path)] = address
        preferences.save()
        self.kept = on

    def stop(self) -> None:
        self._stopped = True
        self._server.stop()

    def name_of(self, phone: Phone) -> str:
        """Of its hero, if it has one."""
        campaign = self._session.campaign
        return campaign.game.name_of(campaign.state, phone.hero) or ""

    def admit(self, phone: Phone) -> None:
        """For the hero that it had claimed when the GM looked."""
        if not (phone.hero and self.phones.admit(phone.token, phone.hero)):
            raise Refused(f"Phone {phone.number} is not asking to play that hero")

    def show(self, wounds: FoeWounds, curtained: bool) -> None:
        self._publish(self._views.but(wounds=wounds, curtained=curtained))

    def follow(self) -> None:
        views, campaign = self._views, self._session.campaign
        if campaign is views.campaign:
            return
        key = views.key if campaign.position > views.campaign.position else secrets.token_bytes()
        for phone in self.phones.present():
            if phone.hero and not self.name_of(phone):
                # After an undo, the id could be given to someone else.
                self.phones.claim(phone.token, "")
        self._publish(views.but(campaign=campaign, key=key))

    def _publish(self, views: PlayerViews) -> None:
        self._views = views
        self._server.publish(views)

    def _submit(self, token: str, press: Press) -> "Future[str]":
        answer: Future[str] = Future()
        self._post(partial(self._answer, token, press, answer))
        return answer

    def _answer(self, token: str, press: Press, answer: "Future[str]") -> None:
        if self._stopped or not answer.set_running_or_notify_cancel():
            return
        refusal = REFUSED
        try:
            refusal = self._run(self.phones.get(token), press)
        finally:
            answer.set_result(refusal)

    def _run(self, phone: Phone, press: Press) -> str:
        """Why it was refused, if it was. A rule's own words could give a secret away."""
        if not phone.admitted:
            return NOT_ADMITTED
        try:
            command = self._views.command(phone.hero, press)
        except Refused as refusal:
            return str(refusal)
        if self._session.campaign.correction:
            return BUSY
        if prompt := self._session.campaign.prompt:
            command = command.answering(prompt)
            if command.timing is Timing.MOVES and not isinstance(command, Reply):
                return BUSY
        before = self._views
        sent = {**before.sent, phone.hero: before.sent.get(phone.hero, 0) + 1}
        self._views = before.but(sent=sent)
        try:
            self._session.run(command.but(sender=f"{self.name_of(phone)}'s phone"))
        except Refused:
            self._views = before
            return REFUSED
        return ""
