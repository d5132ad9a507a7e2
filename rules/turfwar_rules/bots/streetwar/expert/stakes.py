"""What points, a city and a hand do for the chance of winning, as the end of the game comes near."""

from math import sqrt
from statistics import NormalDist, fmean

from turfwar_rules.bots.streetwar.judgement import JUDGEMENT
from turfwar_rules.streetwar.state import Scene, View

POINTS_A_TURN = 9.0
"""In good play, for each point of the deck's mean value."""
LEAST_A_TURN = 8
"""What gold brings in, whatever the cards are worth."""
SPREAD = 0.5
"""The standard deviation of a turn's points, as a share of their mean."""
FORTUNES = (0.0, 0.0, 0.2, 0.45, 0.7, 1.0, 1.3, 1.7, 2.1, 2.55)
"""What draws bring, as shares of what was expected. Each is as likely as the next."""
LAST_REPLY = 1.3
"""A city counts for more before a last turn, in which nothing is held back or tidied up."""

_NORMAL = NormalDist()


class Stakes:
    """The race between one seat and whoever is likeliest to beat it."""

    def __init__(self, view: View) -> None:
        scene, order = view.scene, view.scene.playing
        assert view.viewer is not None
        self.seat, self._target = view.viewer, scene.setup.target
        self._pace = max(LEAST_A_TURN, POINTS_A_TURN * fmean(scene.setup.values))
        place = order.index(self.seat)
        self.next_player = order[(place + 1) % len(order)]
        self._earlier = [scene.scores[seat] for seat in order[:place]]
        self._later = [scene.scores[seat] for seat in order[place + 1 :]]
        """The scores of those who have yet to play in this round."""
        self._another_turn = min([1, *((self._target - score) / self._pace for score in self._later)])
        self._rivalry = 1.0
        """A gift to the next player costs as much as they are the one to beat."""
        if len(order) > 2:
            chances = JUDGEMENT.chances(view)
            others = sum(chances) - chances[self.seat]
            self._rivalry = chances[self.next_player] / others if others else 1

    def worth(self, scene: Scene, city: float, hand: float) -> float:
        """Of the city that is left and the hand that is kept, in points. It guides the search."""
        if not scene.last_round:
            return self._rivalry * city + self._another_turn * hand
        return LAST_REPLY * self._rivalry * city if self._later else 0

    def wins(self, scene: Scene) -> bool:
        """Whether ending the turn like this wins the game outright."""
        return scene.last_round and not self._later and scene.scores[self.seat] > max(self._earlier)

    def chance(self, scene: Scene, hope: float, city: float, hand: float) -> float:
        """Of winning, if the turn ends like this. `hope` is what the cards drawn are expected to add."""
        score = scene.scores[self.seat]
        outcomes = [score + hope * fortune for fortune in FORTUNES] if hope else [score]
        return fmean(
            self._in_last_round(total, city)
            if scene.last_round or total >= self._target
            else self._playing_on(total + hand, city)
            for total in outcomes
        )

    def _replies(self, city: float) -> list[NormalDist]:
        """The scores that the later players will have when the round ends."""
        return [
            NormalDist(score + self._pace - (city if place == 0 else 0), SPREAD * self._pace)
            for place, score in enumerate(self._later)
        ]

    def _in_last_round(self, total: float, city: float) -> float:
        best = max([*self._earlier, *self._later])
        chance = 1.0 if total > best else 0.5 if total == best else 0.0
        for reply in self._replies(LAST_REPLY * city):
            chance *= reply.cdf(total)
        return chance

    def _playing_on(self, total: float, city: float) -> float:
        """Nobody may reach the target in this round, and then the race must be won from there."""
        goes_on, scores = 1.0, [float(score) for score in self._earlier]
        for reply in self._replies(city):
            short = max(1e-9, reply.cdf(self._target - 0.5))
            goes_on *= short
            scores.append(reply.mean - reply.variance * reply.pdf(self._target - 0.5) / short)
        if not self._later:
            scores[0] -= city
        rounds = max(1, (self._target - max(total, *scores)) / self._pace + 0.5)
        spread = SPREAD * self._pace * sqrt(2 * rounds)
        for score in scores:
            goes_on *= _NORMAL.cdf((total - score) / spread)
        return goes_on
