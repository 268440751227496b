"""Random expressions, each built beside its odds by methods that share nothing with the code under test."""

import operator
from collections import Counter, defaultdict

import icepool

SIGNS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq}
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
NEGLIGIBLE = 1e-17


def random_term(rng, most_modifiers=4, explosions=("!", "!!")):
    """`(count, faces, modifiers)`, where a modifier is its name, and its sign and number if it has them."""
    faces = rng.choice([range(-1, 2), range(1, 4), range(1, 5), range(1, 7)])
    names, modifiers = ["kh", "kl", "dh", "dl", "ro", "rr", "min", "max", *explosions, *explosions], []
    for _ in range(rng.randint(0, most_modifiers)):
        name, sign, face = rng.choice(names), rng.choice(list(SIGNS)), rng.choice(faces)
        if name in explosions:
            names = names[:8]
            modifiers.append((name, "", ""))
        elif name in ("min", "max"):
            modifiers.append((name, "", face + rng.choice([0, 0, 0, 2])))
        elif name[0] in "kd":
            modifiers.append((name, "", rng.choice([0, 1, 1, 1, 2, 2, 2, 3])))
        elif name == "ro" or not all(SIGNS[sign](other, face) for other in faces):
            modifiers.append((name, sign, face))
    if rng.random() < 0.25:
        modifiers.append(("cs", rng.choice(list(SIGNS)), rng.choice(faces)))
    return rng.choice([1, 2, 3, 3, 4]), faces, modifiers


def spelled(count, faces, modifiers):
    return f"{count}d{'F' if faces[0] < 0 else len(faces)}" + "".join(f"{a}{b}{c}" for a, b, c in modifiers)


def brute_force(count, faces, modifiers):
    """Follows every sorted list of dice through every modifier."""
    throws = _each_die({(0,) * count: 1.0}, lambda _: {(face,): 1 / len(faces) for face in faces})
    for name, sign, number in modifiers:
        if name in ("kh", "kl", "dh", "dl"):
            throws = _merged((_keep(dice, name, number), chance) for dice, chance in throws.items())
        else:
            throws = _each_die(throws, lambda value, step=(name, sign, number): _becomes(value, faces, *step))
    return _merged((sum(dice), chance) for dice, chance in throws.items())


def random_expression(rng, depth=2):
    """Its text and its odds, or None for the odds if it can divide by zero."""
    if depth == 0 or rng.random() < 0.2:
        if rng.random() < 0.3:
            number = rng.choice([1, 2, 3, 7, 1000, 10**9])
            return str(number), {number: 1.0}
        term = random_term(rng, 2, explosions=())
        return f"({spelled(*term)})", brute_force(*term)
    (left, lefts), (right, rights) = random_expression(rng, depth - 1), random_expression(rng, depth - 1)
    sign, combine = rng.choice([*ARITHMETIC.items(), *ARITHMETIC.items(), *SIGNS.items()])
    text = f"({left} {sign} {right})"
    if lefts is None or rights is None or (sign == "/" and 0 in rights):
        return text, None
    return text, _merged((int(combine(a, b)), p * q) for a, p in lefts.items() for b, q in rights.items())


def icepool_term(rng):
    """Pools too large for brute force: changes to each die, then keeps, then perhaps a count."""
    count, sides = rng.randint(2, 12), rng.choice([6, 8, 10, 12])
    plain = die = icepool.d(sides)
    text, face = f"{count}d{sides}", rng.randint(2, sides - 1)
    for name in rng.sample(["ro", "rr", "min", "max"], rng.randint(0, 2)):
        text += f"{name}<{face}" if name[0] == "r" else f"{name}{face}"
        fresh = plain if name == "ro" else plain.reroll(range(1, face), depth="inf")
        if name[0] == "r":
            die = die.map(dict.fromkeys(range(1, face), fresh))
        else:
            die = die.clip(face, None) if name == "min" else die.clip(None, face)
    pool = die.pool(count)
    for name in rng.sample(["kh", "kl", "dh", "dl"], rng.randint(0, 2)):
        number = rng.randint(1, count)
        text += f"{name}{number}"
        end = pool.highest if name[1] == "h" else pool.lowest
        pool = end(keep=number) if name[0] == "k" else end(drop=number)
    if rng.random() < 0.3:
        return f"{text}cs>={face}", pool.keep_outcomes(range(face, sides + 1)).size()
    return text, pool.sum()


def _keep(dice, name, number):
    from_the_end = dice[::-1] if name[1] == "h" else dice
    return tuple(sorted(from_the_end[:number] if name[0] == "k" else from_the_end[number:]))


def _becomes(value, faces, name, sign, number):
    if name in ("min", "max"):
        return {(sorted([value, number])[name == "min"],): 1}
    if name == "cs":
        return {(int(SIGNS[sign](value, number)),): 1}
    if name in ("ro", "rr") and SIGNS[sign](value, number):
        fresh = [face for face in faces if name == "ro" or not SIGNS[sign](face, number)]
        return {(face,): 1 / len(fresh) for face in fresh}
    if name[0] == "!" and value == faces[-1]:
        runs = [((value,) * tops + (face,), len(faces) ** -tops) for tops in range(1, 37) for face in faces[:-1]]
        return _merged((dice if name == "!" else (sum(dice),), p) for dice, p in runs if p > NEGLIGIBLE)
    return {(value,): 1}


def _each_die(throws, becomes):
    """Replace one die at a time, merging the throws that have become alike."""
    done, options = Counter(), {value: becomes(value) for value in {value for dice in throws for value in dice}}
    doing = {(dice, ()): chance for dice, chance in throws.items()}
    while doing:
        done.update({new: chance for (old, new), chance in doing.items() if not old})
        doing = _merged(
            ((old[1:], tuple(sorted(new + more))), chance * p)
            for (old, new), chance in doing.items()
            if old
            for more, p in options[old[0]].items()
            if chance * p > NEGLIGIBLE / 100
        )
    return done


def _merged(pairs):
    merged = defaultdict(float)
    for key, chance in pairs:
        merged[key] += chance
    return merged
