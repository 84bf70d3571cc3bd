"""One page of the manual, in the window's colours, with its pictures fitted to the width."""

import posixpath
import re
from string import Template
from typing import Any

from PySide6.QtCore import Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QImage, QPainter, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from swtracker.app import manual
from swtracker.ui.kit.theme import colour, look, px, zoomed

_STYLE = """
p, li { line-height: 125%; }
p { margin-top: 6px; margin-bottom: 8px; }
li { margin-bottom: 4px; }
strong { font-weight: 600; }
h1, h2, h3 { font-weight: 600; margin-bottom: 4px; }
h2, h3 { color: $accent_line; margin-top: 20px; }
a { color: $hero; }
code { background-color: $raised; font-size: 13px; }
pre { white-space: pre-wrap; margin: 0; }
table { border-collapse: collapse; margin-top: 6px; margin-bottom: 8px; }
th { color: $muted; font-weight: 600; text-align: left; }
th, td { padding: 5px 14px 5px 0; border-bottom: 1px solid $line; }
td.block { background-color: $raised; padding: 8px 10px; border-bottom: none; }
"""
_PICTURE = re.compile(r'<p><img src="([^"]+)"')
_BLOCK = re.compile(r"<pre><code[^>]*>(.*?)\n</code></pre>", re.DOTALL)
_PADDED_BLOCK = r'<table width="100%"><tr><td class="block"><pre><code>\1</code></pre></table>'
"""Qt pads nothing but a table's cell."""
_SETTLE_MS = 120


class ManualPage(QTextBrowser):
    followed = Signal(str, str)
    """A link to a page of the manual, and its anchor."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.setAccessibleName("Page")
        self.page, self._fitted = "", 0
        self._words: list[str] = []
        self.anchorClicked.connect(self._follow)
        self._refit = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._refit.timeout.connect(self._render_in_place)
        look.changed.connect(self._render_in_place)

    def turn_to(self, page: str, anchor: str = "") -> None:
        self.page = page
        self._render()
        if anchor:
            self.scrollToAnchor(anchor)

    def mark(self, words: list[str]) -> None:
        """Pick these out, on this page and the next."""
        self._words, marks = words, []
        for word in (each for each in words if len(each) > 2):
            found = self.document().find(word)
            while not found.isNull():
                mark: Any = QTextEdit.ExtraSelection()
                mark.cursor = found
                mark.format.setBackground(colour("warn"))
                mark.format.setForeground(colour("warn_ink"))
                marks.append(mark)
                found = self.document().find(word, found)
        self.setExtraSelections(marks)

    def _beside(self, link: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.page), link))

    def _follow(self, url: QUrl) -> None:
        if url.isRelative():
            self.followed.emit(
                self._beside(url.path()) if url.path() else self.page, url.fragment()
            )
        else:
            QDesktopServices.openUrl(url)

    def _render(self) -> None:
        document, self._fitted = self.document(), self.width()
        document.clear()
        document.setDefaultStyleSheet(Template(zoomed(_STYLE)).substitute(look.colours))
        document.setDocumentMargin(px(18))
        html = _BLOCK.sub(_PADDED_BLOCK, manual.as_html(self.page))
        self.setHtml(_PICTURE.sub(self._fitted_picture, html))
        self.mark(self._words)

    def _render_in_place(self) -> None:
        bar = self.verticalScrollBar()
        share = bar.value() / max(bar.maximum(), 1)
        self._render()
        bar.setValue(round(share * bar.maximum()))

    def _fitted_picture(self, found: re.Match[str]) -> str:
        """Qt would shrink it without smoothing, which makes a screenshot's text unreadable."""
        picture = QImage(str(manual.file(self._beside(found[1]))))
        width = min(picture.width(), self._fitted - px(56))
        pixels = min(round(width * self.devicePixelRatioF()), picture.width())
        scaled = picture.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
        if not scaled.isNull():
            # A picture in the page's own theme would have no edge.
            scaled.convertTo(QImage.Format.Format_RGB32)
            with QPainter(scaled) as painter:
                painter.setPen(colour("muted"))
                painter.drawRect(scaled.rect().adjusted(0, 0, -1, -1))
        name = f"picture:{width}/{found[1]}"
        self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), scaled)
        return f'<p style="line-height: 100%"><img width="{width}" src="{name}"'

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.page and self.width() != self._fitted:
            self._refit.start()
