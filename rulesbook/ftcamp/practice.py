"""Practice questions for FTCamp."""

from random import Random

from rulesbook import ftcamp as ft
from rulesbook.core.dice import rolls
from rulesbook.core.questions import Question
from rulesbook.ftcamp.forces import BY_JUMP
from rulesbook.ftcamp.ftl import JUMP_RESULTS
from rulesbook.ftcamp.scrolling import AGREED, AUTOMATIC, CHASE, scroll_kind
from rulesbook.ftcamp.surface import worded


def zone_width(rng: Random) -> Question:
    first, second, reserve = (10 * rng.randint(10, 140) for _ in range(3))
    width = ft.zone_width(first + second)
    return Question(
        f"Your main groups are worth {first} and {second} points, and a reserve {reserve}. How many mu wide is your "
        "Main Arrival Zone?",
        width,
        "Only main groups count. Each 500 points, or part of 500, gives 6 mu.",
        f"{first} + {second} = {first + second} points. Divided by 500 and rounded up that is {width // 6}, and "
        f"{width // 6} × 6 = {width} mu [2.4].",
    )


def arrival_roll(rng: Random) -> Question:
    role, ready_on = rng.choice(BY_JUMP), rng.randint(1, 3)
    turn = ready_on + rng.randint(2, 4)
    check = ft.arrival_check(role, turn, ready_on)
    return Question(
        f"A group ({role}) has been ready since turn {ready_on}. What is the least that its die must show for it to "
        f"arrive on turn {turn}?",
        max(1, check.needs),
        "The bonus is 0 on the turn that it became ready, and grows by 1 a turn.",
        f"The table asks for {check.cells[0]}. The bonus is {turn} − {ready_on} = {ft.turn_bonus(turn, ready_on)}, so "
        f"the die needs {max(1, check.needs)} [3.0] [3.3].",
    )


def time_away(rng: Random) -> Question:
    speed, thrust = rng.randint(3, 24), rng.randint(2, 8)
    turns = ft.turns_away(speed, thrust)
    return Question(
        f"A ship with thrust {thrust} overshoots the edge at speed {speed}. How many turns later does it come back?",
        turns,
        "One and a half times the speed, over the thrust.",
        f"1.5 × {speed} = {1.5 * speed:g}. Divided by {thrust} that is {1.5 * speed / thrust:.2f}, which rounds up to "
        f"{turns} [3.1.1].",
    )


def jump_result(rng: Random) -> Question:
    charge, total = rng.randint(3, 6), rng.randint(9, 17)
    attempt = ft.attempt_jump(charge, rolls(total))
    return Question(
        f"A ship with {charge} charges tries to jump, and the dice total {total}. What is the result?",
        attempt.result,
        "Each charge above three adds 2, and low is good.",
        f"The overcharge adds {ft.jump_modifier(charge)}, for {attempt.total.value}. That is in the row "
        f"{attempt.cell.keys[0]}: {attempt.result} [3.1.2].",
        JUMP_RESULTS,
    )


def jump_odds(rng: Random) -> Question:
    charge = rng.randint(3, 6)
    chance, modifier = ft.jump_chances(charge)["Success"], ft.jump_modifier(charge)
    return Question(
        f"To the nearest 5, what is the percentage chance that a jump with {charge} charges succeeds?",
        round(100 * chance),
        "Three dice fall in 216 ways, and half of those total 10 or less.",
        f"The roll has {modifier:+}, and {chance * 216} of the 216 throws then succeed: {float(chance):.0%} [3.1.2].",
        tolerance=5,
    )


def scroll(rng: Random) -> Question:
    ships = [ft.Model((rng.randrange(low, 96, 6), 36), rng.choice([3, 3, 9]), rng.randint(1, 7)) for low in (54, 36)]
    kind = scroll_kind(ships, "east") or "none"
    listed = "; ".join(f"one at {worded(s.at)} on course {s.course} at speed {s.speed}" for s in ships)
    west = [str(ship.speed) for ship in ships if ship.course == 9]
    half = "Both are" if all(ship.at[0] > 48 for ship in ships) else "They are not both"
    heading = f"Speeds to the west, against thrust 4: {' and '.join(west)}" if west else "Both are heading east"
    return Question(
        f"A table 96 mu long has two ships with thrust 4: {listed}. Which scroll to the east is due?",
        kind,
        "Course 3 is east and 9 is west. The east half starts beyond x 48.",
        f"{half} strictly in the east half. {heading}. So: {kind} [1.0].",
        (AUTOMATIC, AGREED, CHASE, "none"),
    )


def score(rng: Random) -> Question:
    before = {player: 100 * rng.randint(5, 15) for player in ("you", "ally", "enemy")}
    lost = {player: 50 * rng.randint(0, 9) for player in before}
    after = {player: before[player] - lost[player] for player in before}
    points = float(ft.victory_points("you", before, after, ["ally"]) or 0)
    return Question(
        f"You brought {before['you']} points and lost {lost['you']}. Your ally lost {lost['ally']} and your enemy "
        f"{lost['enemy']}. What are your Victory Points, to two decimals?",
        round(points, 2),
        "What you have left, plus enemy losses, over what you brought.",
        f"You have {after['you']} left, and your ally's losses do not count. ({after['you']} + {lost['enemy']}) ÷ "
        f"{before['you']} = {points:.2f} [4.1].",
        tolerance=0.01,
    )


QUESTIONS = {
    "zone width": zone_width,
    "arrival roll": arrival_roll,
    "time away": time_away,
    "jump result": jump_result,
    "jump odds": jump_odds,
    "scrolling": scroll,
    "Victory Points": score,
}
