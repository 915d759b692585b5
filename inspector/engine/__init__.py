"""The rules: frozen values in, frozen results out. No Qt and no files."""
