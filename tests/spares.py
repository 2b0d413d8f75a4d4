from config.conformance.spares import give_a_spare  # noqa: F401
