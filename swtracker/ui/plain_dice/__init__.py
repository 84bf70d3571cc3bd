"""What the windows of the games with plain dice, Sacred Wire 28 and TCW, are built on."""
