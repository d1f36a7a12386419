"""`expert`'s politics. The dice are few, so it goes through every face of this roll and of Mars's that follows."""

from functools import cache
from math import tanh
from statistics import fmean

from rulesbook.battlefleet.opponents.strategic import lobbying
from rulesbook.battlefleet.opponents.strategic.doctrine import doctrine_of
from rulesbook.battlefleet.opponents.strategic.outlook import ASTEROID, SCALE, agents_lead, ares_lead, morale_lead
from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES, enemy_of
from rulesbook.battlefleet.strategic.bids import Bidding, contested, most_points
from rulesbook.battlefleet.strategic.morale import ADJUSTMENTS, Swing, morale_after, morale_swing
from rulesbook.battlefleet.strategic.political_rolls import results_of, shifted
from rulesbook.battlefleet.strategic.politics import (
    HUSHED_BY_TRUCE,
    bungle_swing,
    is_protected,
    opinion_swing,
    rebel_asteroids,
    targets,
)
from rulesbook.battlefleet.strategic.state import Agent, War
from rulesbook.battlefleet.strategic.worlds import HOME
from rulesbook.core import Job

_MARS_ROLL = contested("morale", "Mars", MARTIANS)[0]
_BLUNT = 2 * SCALE  # a point matters less once the war is as good as won or lost
_DECISIVE = 1000.0
_SPARE_POINT = 0.1  # in case a later roll wants it
_LUCK = (0.63, 0.9, 1.17)  # the low, middle and high thirds of a price that `standard` draws
_DOUBT = 0.15  # the chance that the enemy does something else altogether


def worth_of_killing(war: War, target: Agent) -> float:
    """To Ares. The agent is replaced at home by one of value 1 [11.46]."""
    after = {**war.agents, target.number: target._replace(power=1, world=HOME[target.side])}
    return agents_lead(after.values()) - agents_lead(war.agents.values())


def best_targets(war: War, side: str) -> list[Agent]:
    """Those whose loss would hurt the enemy, the most first."""
    sign = 1 if side == ARES else -1
    gains = {agent: sign * worth_of_killing(war, agent) for agent in targets(war, side) if not is_protected(war, agent)}
    return sorted((agent for agent in gains if gains[agent] > 0), key=lambda agent: -gains[agent])


class Statecraft:
    """The side's prospects after the roll in hand."""

    def __init__(
        self,
        war: War,
    ) -> None:
        self.war, self.side, self.rival = war, war.side, enemy_of(war.side)
        self.earth, self.mars = war.morale[ARES], war.morale[MARTIANS]
        self.rest = ares_lead(war, fleets=False) - morale_lead(self.earth, self.mars)
        self.results = results_of(war.job, war.morale.get(war.job.side, 0))
        self.rival_chances = cache(self._rival)
        self.effect, self.after, self.value = cache(self._effect), cache(self._after), cache(self._value)

    def _effect(self, job: Job, result: str) -> tuple[Swing, float]:
        """What a result does to morale, and what else it is worth to Ares."""
        war = self.war
        if job.table == "assassination":
            kill = worth_of_killing(war, war.agents[job.number]) if result == "killed" else 0
            return bungle_swing(job.side) if result == "bungled" else Swing(), kill
        if job.table == "counter-revolt":
            succeeds = result.startswith("L")
            return morale_swing(f"counter-revolt {'succeeds' if succeeds else 'fails'}"), ASTEROID * succeeds
        if war.in_truce and result in HUSHED_BY_TRUCE:
            return Swing(), 0
        if result in ADJUSTMENTS.labels["event"]:
            return morale_swing(result), 0
        if " down " in result:
            return opinion_swing(job.side, result), 0
        if result.endswith("victory"):
            return Swing(), _DECISIVE if job.side == MARTIANS else -_DECISIVE
        if job.table != "morale":
            return Swing(), result.count(ARES) - result.count(MARTIANS)
        return Swing(), sum(map(self._unswayed, self._sequels(job.side, result)))

    def _sequels(self, side: str, result: str) -> list[Job]:
        """The rolls that a morale result leads to."""
        if result == "assassin":
            return [contested("assassination", a.world, side, a.number)[0] for a in best_targets(self.war, side)[:1]]
        worlds = {"sabotage": ["Earth"], "counter-revolt": rebel_asteroids(self.war)}.get(result, [])
        return [contested(result, world)[0] for world in worlds]

    def _unswayed(self, job: Job) -> float:
        """The worth to Ares of a roll on which nobody spends."""
        effects, now = [self.effect(job, result) for result in results_of(job, 0)], morale_lead(self.earth, self.mars)
        return fmean([morale_lead(self.earth + e, self.mars + m) - now + more for (e, m), more in effects])

    def _judge(self, swing: Swing, more: float) -> float:
        lead = self.rest + more + morale_lead(self.earth + swing.earth, self.mars + swing.mars)
        return tanh((lead if self.side == ARES else -lead) / _BLUNT)

    def _after(self, result: str, shift: int | None, spare: int) -> float:
        """With that result, and then Mars's roll with its die shifted, if that is to come."""
        swing, more = self.effect(self.war.job, result)
        more += _SPARE_POINT * spare
        if shift is None or abs(more) > _DECISIVE / 2:
            return self._judge(swing, more)
        results = shifted(results_of(_MARS_ROLL, morale_after(self.mars, swing.mars)), shift)
        effects = [self.effect(_MARS_ROLL, each) for each in results]
        return fmean(
            [
                self._judge(Swing(swing.earth + then.earth, swing.mars + then.mars), more + extra)
                for then, extra in effects
            ]
        )

    def _value(self, ours: int, theirs: int) -> float:
        """If those are the bids. Both sides are taken to put all that they can of the rest into Mars's roll."""
        war, spent = self.war, {self.side: ours, self.rival: theirs}
        left, shift = {side: war.political[side] - spent[side] for side in SIDES}, None
        if _MARS_ROLL in war.agenda:
            shift = 0
            for side, sign in zip(SIDES, (1, -1), strict=True):
                power = sum([agent.power for agent in war.agents_at("Mars", side) if not agent.is_used])
                points = min(left[side], power - spent[side] * (war.here == "Mars"))
                shift, left[side] = shift + sign * points, left[side] - points
        results = shifted(self.results, spent[ARES] - spent[MARTIANS])
        return fmean([self.after(result, shift, left[ARES] - left[MARTIANS]) for result in results])

    def _rival(self, step: str, spenders: tuple[str, ...]) -> dict[int, float]:
        """How likely the enemy is to want each amount at that step, if it thinks much as `standard` does."""
        war = self.war.copy()
        war.job, war.waiting, war.spenders = war.job._replace(step=step), (self.rival,), spenders
        amounts, doctrine = lobbying.amounts(war), doctrine_of(war, self.rival)
        chances = dict.fromkeys(amounts, _DOUBT / len(amounts))
        for luck in _LUCK:
            chances[lobbying.best_amount(war, doctrine.thrift * luck)[0]] += (1 - _DOUBT) / len(_LUCK)
        return chances

    def _against(self, ours: int, spenders: tuple[str, ...]) -> float:
        if self.rival not in spenders:
            return self.value(ours, 0)
        return sum(
            [chance * self.value(ours, bid) for bid, chance in self.rival_chances(Bidding.name, spenders).items()]
        )

    def best_amount(self) -> int:
        """The points with the best prospects. In a declaration, 1 stands for any."""
        war = self.war
        if war.job.step == Bidding.name:
            found = {points: self._against(points, war.spenders) for points in lobbying.amounts(war)}
        else:
            passes = self._rival(war.job.step, ())[0] if most_points(war, self.rival) else 1.0
            found, amounts = {0: passes * self.value(0, 0)}, lobbying.amounts(war)[1:]
            found[1] = passes * max(self.value(points, 0) for points in amounts)
            if passes < 1:
                found[0] += (1 - passes) * self._against(0, (self.rival,))
                found[1] += (1 - passes) * max(self._against(points, SIDES) for points in amounts)
        return max(found, key=found.__getitem__)
