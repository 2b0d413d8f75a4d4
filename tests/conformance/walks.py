from config.conformance.walks import cards_in, first_win  # noqa: F401
