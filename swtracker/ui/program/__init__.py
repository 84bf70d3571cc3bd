"""The program around the window: warming up, unexpected errors, and ending."""
