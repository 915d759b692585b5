"""The ruleset being worked on, and the item models of the Policies page."""
