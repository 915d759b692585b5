"""The World page's state: what the user has set up, and the world that it gives."""
