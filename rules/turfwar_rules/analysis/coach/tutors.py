"""Each game's tutor, which is not loaded until it is asked for."""

from typing import Any

from turfwar_rules.analysis.coach.tutor import Tutor

AnyTutor = Tutor[Any, Any, Any]


def _wild() -> AnyTutor:
    from turfwar_rules.analysis.coach.wild import WildTutor

    return WildTutor("wild")


def _mean() -> AnyTutor:
    from turfwar_rules.analysis.coach.mean import MeanTutor

    return MeanTutor("mean")


def _streetwar() -> AnyTutor:
    from turfwar_rules.analysis.coach.streetwar import StreetwarTutor

    return StreetwarTutor("streetwar")


_LOADERS = {"wild": _wild, "mean": _mean, "streetwar": _streetwar}


def tutor_of(game: str) -> AnyTutor:
    return _LOADERS[game]()
