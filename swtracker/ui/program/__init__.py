"""The program around the window: its application, unexpected errors, and ending."""
