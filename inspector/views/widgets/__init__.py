"""Widgets, delegates and painters that several pages share."""
