"""Builds the solvers. The rest of the packaging is in pyproject.toml."""

from Cython.Build import cythonize
from setuptools import Extension, setup

setup(
    ext_modules=cythonize(
        [Extension("*", ["games/solver/**/*.pyx"], extra_compile_args=["-O3", "-g0"])],
        build_dir="build",
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "cdivision": True,
            "infer_types": True,
        },
    ),
    package_data={"games.solver": ["**/*.pyx", "**/*.pxd", "**/*.pxi", "**/*.pyi"]},
)
