"""Turns a bound against the best single expert into a guarantee under the rules in force."""

from arena import Floats, Guarantee, Rules


def switches_of(rules: Rules) -> int | None:
    """How often the comparator may change its expert, if `--switches` was given."""
    return rules.options.get("switches")


def against_best_expert(rules: Rules, regret: float | Floats) -> Guarantee:
    """A bound on expected regret, which is void once the comparator may switch."""
    return Guarantee(
        regret,
        void=bool(switches_of(rules)),
        void_because="the bound is against one fixed expert, and the comparator may switch",
    )
