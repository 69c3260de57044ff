"""Traces each crested helmet as an SVG path in a box of 48, for the score board and the lobby."""

from collections import defaultdict
from math import ceil, cos, hypot, radians, sin

from palette import SHADOW
from shapes import Part, Vec

PIXELS, BOX = 192, 48
Point = tuple[int, int]


def stencil(parts: list[Part], yaw_degrees: float) -> set[Point]:
    """The pixels where the nearest surface is anything but the dark of the face."""
    c, s = cos(radians(yaw_degrees)), sin(radians(yaw_degrees))
    turned = [part.moved(lambda p: Vec(p.x * c + p.z * s, -p.y, p.z * c - p.x * s)) for part in parts]
    xs, ys = zip(*((point.x, point.y) for part in turned for point in part.points))
    scale = (PIXELS - 4) / max(max(xs) - min(xs), max(ys) - min(ys))
    middle = Vec(max(xs) + min(xs), max(ys) + min(ys), 0) * 0.5
    nearest: dict[Point, tuple[float, bool]] = {}
    for part in turned:
        points = [(point - middle) * scale + Vec(PIXELS / 2 + 0.013, PIXELS / 2 + 0.007, 0) for point in part.points]
        for triangle, material in zip(part.triangles, part.materials):
            a, b, d = (points[index] for index in triangle)
            area = (b - a).cross(d - a).z
            if area > -1e-6:
                continue
            for y in range(ceil(min(a.y, b.y, d.y)), ceil(max(a.y, b.y, d.y))):
                for x in range(ceil(min(a.x, b.x, d.x)), ceil(max(a.x, b.x, d.x))):
                    u = ((x - a.x) * (d.y - a.y) - (y - a.y) * (d.x - a.x)) / area
                    v = ((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x)) / area
                    if min(u, v, 1 - u - v) >= 0:
                        sample = (a.z + (b.z - a.z) * u + (d.z - a.z) * v, material != SHADOW)
                        nearest[x, y] = max(sample, nearest.get((x, y), sample))
    return {pixel for pixel, (_, solid) in nearest.items() if solid}


def contours(pixels: set[Point]) -> list[list[Point]]:
    """Closed loops along the pixels' edges. Holes wind the other way."""
    onward: dict[Point, list[Point]] = defaultdict(list)
    for x, y in sorted(pixels):
        corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)]
        for side, neighbour in enumerate([(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]):
            if neighbour not in pixels:
                onward[corners[side]].append(corners[side + 1])
    loops = []
    for start in list(onward):
        loop = [start]
        while onward[loop[-1]]:
            loop.append(onward[loop[-1]].pop())
        if len(loop) > 24:
            loops.append(loop)
    return loops


def simplified(line: list[Point]) -> list[Point]:
    """Douglas and Peucker's method, which turns the pixels' stairs back into slopes."""
    (ax, ay), (bx, by) = line[0], line[-1]
    span = hypot(bx - ax, by - ay)
    distances = [
        abs((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / span if span else hypot(x - ax, y - ay)
        for x, y in line
    ]
    if max(distances) < 1.3:
        return [line[0], line[-1]]
    split = distances.index(max(distances))
    return simplified(line[: split + 1])[:-1] + simplified(line[split:])


def icon(parts: list[Part], yaw_degrees: float) -> str:
    scale = BOX / PIXELS
    return "".join(
        "M" + "L".join(f"{x * scale:g} {y * scale:g}" for x, y in simplified(loop)[:-1]) + "Z"
        for loop in contours(stencil(parts, yaw_degrees))
    )
