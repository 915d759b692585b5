"""A world and its ecology. Rule numbers such as G14 are those of docs/ecology.md."""
