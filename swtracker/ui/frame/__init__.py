"""The parts of the main window that every game has: its bars, docks, layouts and focus."""
