"""The open document, undo commands, item models and background jobs. No widgets."""
