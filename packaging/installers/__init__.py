"""Building the installers. docs/releasing.md says how to use it."""
