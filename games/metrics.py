from prometheus_client import Histogram

SOLVER_SECONDS = Histogram(
    "solitaire_solver_seconds",
    "Time that a request spends in the solver.",
    ["game", "purpose"],
    buckets=(0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5),
)
