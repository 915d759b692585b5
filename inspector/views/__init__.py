"""The window and its pages. Views present results and hold no rules."""
