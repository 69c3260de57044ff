"""The sword. The origin is the cross-guard, the blade runs along +Y, and its edges face ±Z."""

from palette import BLADE, EDGE, GOLD, LEATHER, MOONSTONE
from shapes import ORIGIN, Material, Part, Vec, Y, ball, bands, crescent, lathe, loft

BLADE_LENGTH = 1.35


def blade() -> Part:
    # Guard to tip: (share of the length, half width, half width of the glowing groove).
    sections = [(0, 0.075, 0.02), (0.1, 0.075, 0.02), (0.135, 0.115, 0.02), (0.19, 0.09, 0.02), (0.6, 0.112, 0.016), (0.74, 0.128, 0), (0.87, 0.105, 0), (1, 0, 0)]
    rings = []
    for share, width, groove in sections:
        thickness = min(0.028, width * 0.25)
        half = [(0, width), (thickness, width * 0.55), (thickness, groove), (thickness, -groove), (thickness, -width * 0.55)]
        outline = [*half, *((-x, -z) for x, z in half)]
        rings.append([Vec(x, share * BLADE_LENGTH, z) for x, z in outline])

    def paint(_: int, place: int) -> Material:
        return (EDGE, BLADE, MOONSTONE, BLADE, EDGE)[place % 5]

    return loft(rings, paint).creased(20)


def sword() -> list[Part]:
    guard = crescent(0.2, 0.13, 0.06, GOLD).moved(lambda p: Vec(p.z, p.y * 0.62 + 0.095, -p.x * 1.15))
    stone = ball(Y * 0.02, Vec(0.078, 0.05, 0.05), MOONSTONE, 6)
    profile = [(-0.39, 0), (-0.35, 0.055), (-0.3, 0.03), (0, 0.032)]
    return [blade(), guard, stone, lathe(ORIGIN, Y, profile, bands(GOLD, GOLD, LEATHER), 6)]
