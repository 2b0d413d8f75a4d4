from config.conformance.services import HOME  # noqa: F401
