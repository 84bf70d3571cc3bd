"""The player screen. It paints a `Board`, and an import contract keeps it from the campaign."""
