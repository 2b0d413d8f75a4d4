"""Every test here runs for each game that the fixture `game` gives."""
