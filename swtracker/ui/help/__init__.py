"""The manual, the lists of keys and commands, and the window that changes keys."""
