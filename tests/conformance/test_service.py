from config.conformance.suite.test_service import *  # noqa: F403
