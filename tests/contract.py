from config.conformance.contract import check, document, forget  # noqa: F401
