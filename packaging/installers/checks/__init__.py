"""Trying each installer as a user would: install, run, upgrade and uninstall."""
