"""Charts of chances: a bar that is divided among outcomes, and a plot of a few lines."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPen

from swtracker.ui.kit import glyphs
from swtracker.ui.kit.pieces import Piece, write
from swtracker.ui.kit.theme import colour, px, text_width


class Share(NamedTuple):
    chance: float
    tone: str
    labels: tuple[str, ...]
    """Longest first. The first that fits is shown."""


class ShareBar(Piece):
    shares: tuple[Share, ...]
    width: int
    """In pixels of the screen."""
    height: int = 26

    @property
    def name(self) -> str:
        return ", ".join(share.labels[0] for share in self.shares if share.labels)

    def size(self) -> QSize:
        return QSize(self.width, px(self.height))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        left, so_far = rect.x(), 0.0
        for share in self.shares:
            so_far += share.chance
            right = rect.x() + round(rect.width() * so_far)
            # The gap parts two shares without resting on their colours.
            part = QRect(left, rect.y(), right - left - 1, rect.height())
            left = right
            if part.width() < 1:
                continue
            painter.save()
            painter.setClipRect(part)
            glyphs.box(painter, rect.adjusted(0, 0, -1, 0), px(5), share.tone)
            painter.restore()
            fitting = (text for text in share.labels if text_width(text, 12) + px(4) < part.width())
            write(painter, part, next(fitting, ""), f"{share.tone}_ink", 12)


class Series(NamedTuple):
    label: str
    role: str
    values: tuple[float, ...]
    dashed: bool = False


class LinePlot(Piece):
    """From 0 up, with one point for each of 0, 1, 2 and so on."""

    series: tuple[Series, ...]
    width: int
    """In pixels of the screen."""
    height: int = 96

    @property
    def name(self) -> str:
        figures = (", ".join(f"{value:.1f}" for value in each.values) for each in self.series)
        return "; ".join(f"{e.label} {text}" for e, text in zip(self.series, figures, strict=True))

    def size(self) -> QSize:
        return QSize(self.width, px(self.height))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        plot = rect.adjusted(px(24), px(7), -px(8), -px(18))
        top = max(round(max(max(each.values) for each in self.series)), 1)
        last = max(len(self.series[0].values) - 1, 1)

        def at(x: int, y: float) -> QPointF:
            return QPointF(
                plot.x() + plot.width() * x / last, plot.bottom() - plot.height() * y / top
            )

        def label(centre: QPointF, text: int) -> None:
            write(
                painter,
                QRect(round(centre.x()) - px(14), round(centre.y()) - px(8), px(28), px(16)),
                str(text),
                "muted",
                11,
            )

        painter.save()
        for y in (0, top):
            painter.setPen(colour("line"))
            painter.drawLine(at(0, y), at(last, y))
            label(at(0, y) - QPointF(px(14), 0), y)
        for x in range(0, last + 1, -(-last * px(24) // max(plot.width(), 1))):
            label(at(x, 0) + QPointF(0, px(11)), x)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for each in self.series:
            style = Qt.PenStyle.DashLine if each.dashed else Qt.PenStyle.SolidLine
            painter.setPen(QPen(colour(each.role), px(2), style))
            painter.drawPolyline([at(x, y) for x, y in enumerate(each.values)])
        painter.restore()
