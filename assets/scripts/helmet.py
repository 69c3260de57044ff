"""The head: an enamelled helmet with a raised beak of a visor, and two eyes in the dark below it."""

from math import asin, cos, pi, radians, sin

from palette import ENAMEL, EYE, GASH, GASH_CORE, GOLD, SHADOW, STEEL
from shapes import ORIGIN, Material, Part, Vec, X, Y, ball, bands, both_sides, lathe, loft, lookup, tube
from skeleton import EYE_CENTRE, HEAD_CENTRE

RADII = Vec(0.305, 0.3, 0.305)
# The height of the helmet's lower edge about its centre, by degrees round from the front.
EDGE = [(0, 0.08), (40, 0.08), (52, 0.03), (57, -0.2), (80, -0.19), (120, -0.14), (180, -0.17)]
HALF_TURN = [0, 20, 38, 50, 57, 78, 100, 126, 153]


def on_dome(degrees: float, height: float, lift: float = 0) -> Vec:
    """A point on the helmet, which is round above its centre and falls almost straight below."""
    girth = cos(asin(min(1, height / RADII.y))) if height > 0 else 1 - (height / RADII.y) ** 2 * 0.2
    offset = Vec(sin(radians(degrees)) * RADII.x * girth, height, cos(radians(degrees)) * RADII.z * girth)
    return HEAD_CENTRE + offset + offset.unit() * lift


def dome() -> Part:
    columns = []
    for degrees in [*HALF_TURN, 180, *(-turn for turn in reversed(HALF_TURN[1:]))]:
        edge = lookup(EDGE, abs(degrees))
        outward = Vec(sin(radians(degrees)), 0, cos(radians(degrees)))
        nape_flare = lookup([(60, 0.0), (110, 0.04), (180, 0.09)], abs(degrees))
        crown = [RADII.y * sin(pi / 2 * share) for share in (1, 0.8, 0.58, 0.36)]
        columns.append(
            [
                *(on_dome(degrees, height) for height in crown),
                on_dome(degrees, max(edge + 0.06, 0.02)),
                on_dome(degrees, edge + 0.05) + outward * nape_flare * 0.4,
                on_dome(degrees, edge) + outward * (nape_flare + 0.012),
                HEAD_CENTRE,
            ]
        )
    return loft(list(zip(*columns)), bands(*[ENAMEL] * 5, STEEL, SHADOW))


def visor() -> Part:
    rings = []
    for degrees in (-88, -66, -44, -22, 0, 22, 44, 66, 88):
        turn = abs(degrees)
        low = lookup([(0, 0.022), (22, 0.058), (44, 0.058), (66, 0.025), (88, -0.03)], turn)
        high = lookup([(0, 0.235), (22, 0.195), (44, 0.16), (66, 0.11), (88, 0.035)], turn)
        beak = lookup([(0, 0.135), (22, 0.07), (44, 0.042), (88, 0.02)], turn)
        rings.append(
            [
                on_dome(degrees, low, -0.02),
                on_dome(degrees, low, 0.02),
                on_dome(degrees, low + (high - low) * 0.22, beak),
                on_dome(degrees, high, 0.018),
                on_dome(degrees, high, -0.02),
            ]
        )
    return loft(rings, STEEL).creased(36)


def eye() -> Part:
    def onto_face(point: Vec) -> Vec:
        return EYE_CENTRE + Vec(point.x, point.y, point.z - point.x * 0.4)

    return ball(ORIGIN, Vec(0.043, 0.064, 0.018), EYE, 6, 6).moved(onto_face).skinned("left_eye")


def gash(path: list[Vec], outward: Vec, width: float) -> Part:
    """A cut that glows, white-hot along its middle."""
    radii = [width * sin(pi * index / (len(path) - 1)) for index in range(len(path))]

    def paint(band: int, place: int) -> Material:
        return GASH_CORE if place in (0, 3, 4, 7) and 0 < band < len(path) - 2 else GASH

    return tube(path, radii, paint, 8, outward, 0.35)


def head() -> list[Part]:
    hinge = lathe(on_dome(90, -0.01), X, [(0, 0.078), (0.04, 0.066), (0.062, 0)], GOLD).creased(40)
    face = ball(HEAD_CENTRE - Y * 0.03, Vec(0.27, 0.26, 0.258), SHADOW, 10, 5)
    # Behind, because that is the side of their own fighter that a player sees.
    zigzag = [(118, 0.25), (150, 0.2), (152, 0.13), (182, 0.1), (186, 0.02), (212, -0.04)]
    crack = gash([on_dome(*place, 0.004) for place in zigzag], Vec(0.2, 0.45, -1), 0.034)
    return [
        *(part.skinned("head") for part in [dome(), visor(), face, *both_sides([hinge])]),
        *both_sides([eye()]),
        crack.skinned("head_wound"),
    ]
