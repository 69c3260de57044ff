"""The body: breastplate, tunic, cape, scarf, and oversized gauntlets and boots."""

from math import cos, radians, sin, tau

from helmet import gash, head
from palette import CLOTH, GOLD, LEATHER, MAIN, STEEL, TRIM
from shapes import ORIGIN, Material, Part, Vec, Weights, X, Y, Z
from shapes import ball, bands, both_sides, chain, crescent, lathe, loft, lookup, ramp, ring, tube
from skeleton import ANKLE, CAPE, ELBOW, FIST, HIP, KNEE, SCARF, SHOULDER


def torso() -> list[Part]:
    profile = [(0.85, 0.165), (0.94, 0.205), (1.05, 0.24), (1.16, 0.22), (1.25, 0.11)]
    plate = lathe(ORIGIN, Y, profile, MAIN, 10, 0.84)
    moon = crescent(0.085, 0.07, 0.02, GOLD, 7).moved(
        lambda p: Vec(p.x, p.y + 1.045, p.z + 0.203 + p.y * 0.2 - abs(p.x) * 0.22)
    )
    belt = lathe(ORIGIN, Y, [(0.815, 0.197), (0.9, 0.197)], LEATHER, 10, 0.86)
    buckle = lathe(Vec(0, 0.857, 0.15), Z, [(0, 0.064), (0.035, 0.056), (0.05, 0)], GOLD, 6)
    cut = [Vec(-0.2, 1.15, 0.125), Vec(-0.11, 1.1, 0.19), Vec(0, 1.04, 0.225), Vec(0.1, 0.98, 0.18), Vec(0.18, 0.92, 0.1)]
    return [
        plate.skinned(lambda p: chain([(0.85, "hips"), (0.98, "chest")], p.y)),
        moon.skinned("chest"),
        belt.skinned("hips"),
        buckle.creased(35).skinned("hips"),
        gash(cut, Z, 0.045).skinned("body_wound"),
    ]


def skirt() -> Part:
    sides = 16

    def hem(height: float, radius: float, points: float) -> list[Vec]:
        circle = ring(Y * height, X * radius, Z * radius * 0.88, sides)
        return [point - Y * (points if place % 2 == 0 else 0) for place, point in enumerate(circle)]

    def skin(point: Vec) -> Weights:
        legs, left = ramp(0.84, 0.6, point.y) * 0.85, ramp(-0.14, 0.14, point.x)
        return {"hips": 1 - legs, "left_thigh": legs * left, "right_thigh": legs * (1 - left)}

    rings = [hem(0.84, 0.185, 0), hem(0.68, 0.278, 0.045), hem(0.635, 0.298, 0.05), hem(0.74, 0, 0)]
    return loft(rings, bands(MAIN, TRIM, CLOTH)).skinned(skin)


def arm() -> list[Part]:
    sleeve = tube([SHOULDER, ELBOW, ELBOW + (FIST - ELBOW) * 0.4], [0.078, 0.062, 0.055], CLOTH)
    pauldron = lathe(
        SHOULDER,
        Vec(0.62, 0.78, 0),
        [(-0.02, 0), (-0.05, 0.158), (-0.018, 0.152), (0.05, 0.122), (0.095, 0.065), (0.108, 0)],
        bands(CLOTH, GOLD, STEEL),
    )
    reach = (FIST - ELBOW).length()
    cuff = lathe(ELBOW, FIST - ELBOW, [(0.07, 0.112), (0.1, 0.102), (reach - 0.06, 0.064)], bands(TRIM, STEEL))
    knuckles = [(-0.09, 0.05), (-0.045, 0.092), (0.045, 0.098), (0.088, 0.06)]
    fist = lathe(FIST, FIST - ELBOW, knuckles, LEATHER, 8, 1.05, 0.2)
    thumb = ball(FIST + Vec(-0.03, -0.005, 0.085), Vec(0.042, 0.05, 0.042), LEATHER, 5, 3)
    return [
        sleeve.skinned(lambda p: chain([(ELBOW.x - 0.05, "left_upper_arm"), (ELBOW.x + 0.05, "left_forearm")], p.x)),
        pauldron.skinned(lambda _: {"chest": 0.65, "left_upper_arm": 0.35}),
        cuff.skinned("left_forearm"),
        fist.skinned("left_hand"),
        thumb.skinned("left_hand"),
    ]


def leg() -> list[Part]:
    breeches = tube([HIP + Y * 0.04, (HIP + KNEE) * 0.5 - Y * 0.03, KNEE, KNEE - Y * 0.1], [0.09, 0.112, 0.08, 0.06], CLOTH, 7)
    profile = [(-0.03, 0.078), (0.14, 0.08), (0.15, 0.104), (0.25, 0.122)]
    boot = lathe(ANKLE, KNEE - ANKLE, profile, bands(LEATHER, MAIN))
    # Heel to toe: (forward, half width, sole's height, top's height). The toe curls up.
    sections = [(-0.115, 0.05, 0.01, 0.1), (-0.07, 0.088, 0, 0.16), (0.06, 0.098, 0, 0.17), (0.08, 0.108, 0, 0.168), (0.17, 0.098, 0, 0.135), (0.25, 0.05, 0.03, 0.115), (0.3, 0, 0.125, 0.125)]
    rings = [
        ring(Vec(ANKLE.x, (low + high) / 2, forward), X * width, Y * ((high - low) / 2), 8, 0.3)
        for forward, width, low, high in sections
    ]
    return [
        breeches.skinned(lambda p: chain([(KNEE.y - 0.06, "left_shin"), (KNEE.y + 0.06, "left_thigh")], p.y)),
        boot.skinned("left_shin"),
        loft(rings, bands(LEATHER, LEATHER, STEEL)).skinned("left_foot"),
    ]


def on_cape(x: float, y: float) -> Vec:
    depth = lookup([(0.45, -0.37), *((link.y, link.z) for link in reversed(CAPE))], y)
    return Vec(x, y, depth + x * x * 1.15)


def cape() -> list[Part]:
    def skin(point: Vec) -> Weights:
        return chain([(0.66, "cape_2"), (0.89, "cape_1"), (1.11, "cape_0"), (1.22, "chest")], point.y)

    across = (-1, -0.7, -0.35, 0, 0.35, 0.7, 1)
    # Top to hem: (height, half width, how far the two tails hang below it, thickness).
    rows = [(1.23, 0.15, 0, 0), (1.11, 0.235, 0, 0.02), (1.0, 0.275, 0, 0.02), (0.89, 0.305, 0, 0.02), (0.78, 0.33, 0.03, 0.02), (0.7, 0.36, 0.16, 0.02), (0.645, 0.37, 0.18, 0)]
    rings = []
    for height, width, tails, thickness in rows:
        outer = [
            on_cape(share * width, height - tails * lookup([(0, 0), (0.7, 1), (1, 0.45)], abs(share)))
            for share in across
        ]
        rings.append([*outer, *(point + Z * thickness for point in reversed(outer[1:-1]))])

    def paint(band: int, _: int) -> Material:
        return TRIM if band == len(rows) - 2 else MAIN

    tilt = radians(35)

    def onto_cape(point: Vec) -> Vec:
        x, y = point.x * cos(tilt) - point.y * sin(tilt), point.x * sin(tilt) + point.y * cos(tilt)
        return on_cape(x, y + 0.93) + Z * (point.z - 0.012)

    moon = crescent(0.135, 0.105, 0.004, TRIM.inlay()).moved(onto_cape).creased(60)
    # Its two faces meet at the neck and the hem, where a cap would span the hollow.
    return [loft(rings, paint, caps=False).skinned(skin), moon.skinned(skin)]


def scarf() -> list[Part]:
    rings = []
    for step in range(12):
        outward = Vec(sin(tau * step / 12), 0, cos(tau * step / 12))
        centre = Vec(0, 1.268 + 0.012 * outward.z, 0.02) + outward * 0.19
        rings.append(ring(centre, outward * 0.085, Y * (0.078 + 0.018 * outward.z), 6))
    wrap = loft(rings, TRIM, loop=True).creased(80)

    def skin(point: Vec) -> Weights:
        stops = [(0.12 - link.z, f"scarf_{index}") for index, link in enumerate(SCARF)]
        return chain([(-SCARF[0].z - 0.02, "chest"), *stops], -point.z)

    # Along the tail: (distance, half width). It is twisted so that no view sees it edge on.
    widths = [(-0.04, 0.04), (0.12, 0.062), (0.36, 0.078), (0.6, 0.088), (0.72, 0.09), (0.78, 0.09), (0.84, 0.088), (0.98, 0)]
    tail = []
    for distance, width in widths:
        twist = 1.3 - distance * 1.1
        flat = Vec(cos(twist), sin(twist), 0)
        tail.append(ring(SCARF[0] - Z * distance, flat * width, flat.cross(Z) * width * 0.2, 4))
    return [
        wrap.skinned(lambda p: chain([(1.15, "chest"), (1.4, "head")], p.y)),
        loft(tail, bands(TRIM, TRIM, TRIM, TRIM, MAIN, TRIM)).skinned(skin),
    ]


def body() -> list[Part]:
    return [*head(), *torso(), skirt(), *both_sides(arm() + leg()), *cape(), *scarf()]
