"""The living world: what people, pollution, climate and disasters do to it, turn by turn."""
