"""`swtracker --self-test`."""

import os
import sys
import tempfile
from pathlib import Path

from swtracker.core.refusal import Refused
from swtracker.ui.launch import application, open_window


def run(screenshot: Path | None) -> int:
    """Deal a round in the real window, on a sample that is thrown away."""
    if sys.platform == "linux" and not (
        os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    ):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = application()
    errors: list[BaseException] = []
    sys.excepthook = lambda kind, error, trace: errors.append(error)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SWTRACKER_HOME"] = folder
        window = open_window(None)
        try:
            window.table["next"].trigger()
            for _ in range(3):
                app.processEvents()
            picture = window.grab()
            campaign = window.desk.campaign
        finally:
            window.close()
    if errors:
        raise errors[0]
    if screenshot and not picture.save(str(screenshot), "PNG"):
        raise Refused(f"{screenshot} cannot be written")
    dealt = campaign.game.report(campaign.state)["order"]
    print(f"Dealt to {len(dealt)} rows and painted {picture.width()}x{picture.height()}")
    return 0 if dealt and not picture.isNull() else 1
