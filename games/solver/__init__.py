"""The solvers. Their searches exist only as Cython, so a missing build cannot run as slow Python."""

from importlib.util import find_spec

if find_spec("games.solver.engine") is None:
    raise ImportError("The solver is not compiled. Run `uv sync`, or `python setup.py build_ext --inplace`.")
