"""Computes 95% confidence intervals for a mean over games."""

from math import sqrt

from arena.rules.arrays import Floats

Z = 1.959963984540054
FEW = (12.706204736, 4.302652730, 3.182446305, 2.776445105, 2.570581836)


def student_t(freedom: int) -> float:
    """Return the 97.5% point of Student's t, from a table or Fisher's expansion (good to 1e-4).

    >>> round(student_t(10), 3)
    2.228
    """
    if freedom <= len(FEW):
        return FEW[freedom - 1]
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return Z + sum(term / freedom**power for power, term in enumerate(terms, start=1))


def interval(values: Floats) -> tuple[float, float] | None:
    """Return the 95% interval for the mean of some values, or None if there is only one."""
    if len(values) < 2:
        return None
    mean = float(values.mean())
    margin = student_t(len(values) - 1) * float(values.std(ddof=1)) / sqrt(len(values))
    return mean - margin, mean + margin
