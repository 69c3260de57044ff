"""Closed surfaces made by joining rings of points. Metres; Y is up, +Z is forward, +X is left."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import copysign, cos, pi, sin, sqrt, tau


@dataclass(frozen=True)
class Vec:
    x: float
    y: float
    z: float

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec) -> Vec:
        return self + other * -1

    def __mul__(self, factor: float) -> Vec:
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: Vec) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec) -> Vec:
        return Vec(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    def length(self) -> float:
        return sqrt(self.dot(self))

    def unit(self) -> Vec:
        return self * (1 / self.length())


ORIGIN, X, Y, Z = Vec(0, 0, 0), Vec(1, 0, 0), Vec(0, 1, 0), Vec(0, 0, 1)


@dataclass(frozen=True)
class Material:
    """The game tints names that start with `main` or `trim`, and outlines none that end in `inlay`."""

    name: str
    srgb: int
    shine: float = 0
    glow: float = 0

    def inlay(self) -> Material:
        return replace(self, name=f"{self.name} inlay")


Weights = dict[str, float]
Skin = Callable[[Vec], Weights]
# One material, or a choice by (band between two rings, place around the ring).
Paint = Material | Callable[[int, int], Material]


@dataclass(frozen=True)
class Part:
    points: list[Vec]
    triangles: list[tuple[int, int, int]]
    materials: list[Material]
    weights: list[Weights]
    # Faces that meet at more than this angle keep a sharp edge.
    crease_degrees: float = 62

    def moved(self, move: Callable[[Vec], Vec]) -> Part:
        return replace(self, points=[move(point) for point in self.points])

    def skinned(self, skin: str | Skin) -> Part:
        weights = [{skin: 1.0} if isinstance(skin, str) else skin(point) for point in self.points]
        return replace(self, weights=weights)

    def creased(self, degrees: float) -> Part:
        return replace(self, crease_degrees=degrees)

    def mirrored(self) -> Part:
        """The right-hand twin of a left-hand part."""
        return replace(
            self.moved(lambda point: Vec(-point.x, point.y, point.z)),
            triangles=[(a, c, b) for a, b, c in self.triangles],
            weights=[
                {joint.replace("left", "right"): weight for joint, weight in weights.items()}
                for weights in self.weights
            ],
        )


def both_sides(parts: Sequence[Part]) -> list[Part]:
    return [*parts, *(part.mirrored() for part in parts)]


def ramp(low: float, high: float, value: float) -> float:
    return min(1, max(0, (value - low) / (high - low)))


def lookup(table: Sequence[tuple[float, float]], key: float) -> float:
    """Interpolates in a table of (key, value) with rising keys."""
    for (low, first), (high, second) in zip(table, table[1:]):
        if key <= high:
            return first + (second - first) * ramp(low, high, key)
    return table[-1][1]


def chain(stops: Sequence[tuple[float, str]], key: float) -> Weights:
    """Shares a point between the two joints whose stops lie either side of it."""
    for (low, first), (high, second) in zip(stops, stops[1:]):
        if key <= high:
            share = ramp(low, high, key)
            return {first: 1 - share, second: share}
    return {stops[-1][1]: 1}


def loft(rings: Sequence[Sequence[Vec]], paint: Paint, loop: bool = False, caps: bool = True) -> Part:
    """Joins rings of equal size, capping both ends unless they form a loop. A ring may be a point."""
    size = len(rings[0])
    points = [point for ring in rings for point in ring]
    faces: list[tuple[tuple[int, int, int], int, int]] = []
    for band in range(len(rings) - (0 if loop else 1)):
        near, far = band * size, (band + 1) % len(rings) * size
        for place in range(size):
            a, b = near + place, near + (place + 1) % size
            d, c = far + place, far + (place + 1) % size
            # The shorter diagonal keeps a symmetrical shape symmetrical.
            if (points[a] - points[c]).length() <= (points[b] - points[d]).length():
                faces += [((a, b, c), band, place), ((a, c, d), band, place)]
            else:
                faces += [((a, b, d), band, place), ((b, c, d), band, place)]
    if caps and not loop:
        last = len(points) - size
        for place in range(1, size - 1):
            faces.append(((0, place + 1, place), 0, place))
            faces.append(((last, last + place, last + place + 1), len(rings) - 2, place))

    def corners(triangle: tuple[int, int, int]) -> list[Vec]:
        return [points[index] for index in triangle]

    def has_area(a: Vec, b: Vec, c: Vec) -> bool:
        return (b - a).cross(c - a).length() > 1e-8

    faces = [face for face in faces if has_area(*corners(face[0]))]
    triangles = [face[0] for face in faces]
    if sum(a.dot(b.cross(c)) for a, b, c in map(corners, triangles)) < 0:
        triangles = [(a, c, b) for a, b, c in triangles]
    materials = [
        paint if isinstance(paint, Material) else paint(band, place) for _, band, place in faces
    ]
    return Part(points, triangles, materials, [{} for _ in points])


def bands(*materials: Material) -> Paint:
    """One material for each band. The last one serves for all that remain."""
    return lambda band, _: materials[min(band, len(materials) - 1)]


def ring(centre: Vec, across: Vec, along: Vec, sides: int, squareness: float = 0) -> list[Vec]:
    def boxy(value: float) -> float:
        return copysign(float(round(abs(value), 12) ** (1 - squareness)), value)

    angles = [tau * side / sides for side in range(sides)]
    return [centre + across * boxy(sin(angle)) + along * boxy(cos(angle)) for angle in angles]


def lathe(
    start: Vec,
    axis: Vec,
    profile: Sequence[tuple[float, float]],
    paint: Paint,
    sides: int = 8,
    depth: float = 1,
    squareness: float = 0,
) -> Part:
    """Spins (distance along the axis, radius) pairs. `depth` scales the result front to back."""
    axis = axis.unit()
    across = (axis.cross(Z) if abs(axis.z) < 0.9 else axis.cross(Y)).unit()
    along = across.cross(axis) * depth
    return loft(
        [
            ring(start + axis * distance, across * radius, along * radius, sides, squareness)
            for distance, radius in profile
        ],
        paint,
    )


def ball(centre: Vec, radii: Vec, paint: Paint, sides: int = 8, rows: int = 4) -> Part:
    profile = [(-cos(pi * row / rows), sin(pi * row / rows)) for row in range(rows + 1)]
    return (
        lathe(ORIGIN, Y, profile, paint, sides)
        .moved(lambda p: centre + Vec(p.x * radii.x, p.y * radii.y, p.z * radii.z))
        .creased(80)
    )


def curve(controls: Sequence[Vec], count: int) -> list[Vec]:
    """Points along a Bézier curve."""

    def at(points: Sequence[Vec], share: float) -> Vec:
        if len(points) == 1:
            return points[0]
        return at([a + (b - a) * share for a, b in zip(points, points[1:])], share)

    return [at(controls, index / (count - 1)) for index in range(count)]


def tube(
    path: Sequence[Vec],
    radii: Sequence[float],
    paint: Paint,
    sides: int = 6,
    thin_axis: Vec = Z,
    thinness: float = 1,
) -> Part:
    """Follows a path, with its cross-section scaled by `thinness` along `thin_axis`."""
    rings = []
    for index, (centre, radius) in enumerate(zip(path, radii, strict=True)):
        tangent = (path[min(index + 1, len(path) - 1)] - path[max(index - 1, 0)]).unit()
        across = tangent.cross(thin_axis).unit()
        rings.append(ring(centre, across * radius, across.cross(tangent) * radius * thinness, sides))
    return loft(rings, paint).creased(75)


def crescent(radius: float, width: float, depth: float, paint: Paint, steps: int = 9) -> Part:
    """A crescent moon about the origin, facing +Z with its horns up."""
    rings = []
    for step in range(steps):
        share = step / (steps - 1)
        angle = (share - 0.5) * 1.5 * pi
        outward = Vec(sin(angle), -cos(angle), 0)
        fullness = sin(pi * share)
        half = width / 2 * fullness
        rings.append(ring(outward * (radius - half), outward * half, Z * depth * fullness, 4))
    return loft(rings, paint).creased(42)
