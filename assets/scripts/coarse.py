"""The same parts in fewer triangles, for the lowest quality. Edges are collapsed, cheapest first."""

from collections import defaultdict
from dataclasses import replace

from shapes import Material, Part, Vec, X, Y, Z

# How far a corner may leave the faces that met at it: two pixels, 12 m off at 640 x 360.
TOLERANCE_M = 0.07
# Thin parts would vanish within that, so each keeps to this share of its own thickness too.
SHARE_OF_THICKNESS = 0.8
# Anything thinner is an emblem, which would sink into the simpler surface under it.
THINNEST_M = 0.005

Triangle = tuple[int, int, int]
# A unit normal, and a point on it.
Plane = tuple[Vec, Vec]


def coarse(parts: list[Part]) -> list[Part]:
    return [simplified(part) for part in parts if thickness(part) > THINNEST_M]


def simplified(part: Part) -> Part:
    points = part.points
    faces = dict(enumerate(zip(welded(part), part.materials)))
    planes = planes_by_corner(points, list(faces.values()))
    tolerance = min(TOLERANCE_M, max(thickness(part) * SHARE_OF_THICKNESS, TOLERANCE_M / 2))

    def error(gone: int, kept: int) -> float:
        # Rounded, so that no platform's last digits change the order.
        return round(max(abs(normal.dot(points[kept] - on)) for normal, on in planes[gone]), 6)

    while True:
        around: dict[int, list[Triangle]] = defaultdict(list)
        for triangle, _ in faces.values():
            for corner in triangle:
                around[corner].append(triangle)
        edges = {(gone, kept) for gone, fan in around.items() for kept in neighbours(fan) - {gone}}
        cheap = sorted(edge for edge in ((error(*edge), *edge) for edge in edges) if edge[0] < tolerance)
        choice = next((edge for _, *edge in cheap if stays_whole(points, around, *edge)), None)
        if choice is None:
            break
        gone, kept = choice
        planes[kept] += planes[gone]
        moved = {key: (merged(triangle, gone, kept), material) for key, (triangle, material) in faces.items()}
        faces = {key: face for key, face in moved.items() if len(set(face[0])) == 3}

    triangles, materials = zip(*faces.values())
    # The lowest quality's shader follows one joint.
    weights = [{max(shares, key=lambda joint: round(shares[joint], 6)): 1.0} if shares else {} for shares in part.weights]
    # Fewer faces meet at sharper angles, and must still look round.
    crease = part.crease_degrees * 1.4
    return replace(part, triangles=list(triangles), materials=list(materials), weights=weights, crease_degrees=crease)


def welded(part: Part) -> list[Triangle]:
    """Gives all the points at one place the same number."""
    firsts: dict[tuple[int, ...], int] = {}
    numbers = [
        firsts.setdefault(tuple(round(value * 4096 + 1e-6) for value in (point.x, point.y, point.z)), number)
        for number, point in enumerate(part.points)
    ]
    return [(numbers[a], numbers[b], numbers[c]) for a, b, c in part.triangles]


def planes_by_corner(points: list[Vec], faces: list[tuple[Triangle, Material]]) -> dict[int, list[Plane]]:
    """The planes of the faces at each corner, and of a wall along each border between two materials."""
    planes: dict[int, list[Plane]] = defaultdict(list)
    sides = {(a, b): material for triangle, material in faces for a, b in zip(triangle, (*triangle[1:], triangle[0]))}
    for triangle, material in faces:
        normal = area(points, triangle).unit()
        for a, b in zip(triangle, (*triangle[1:], triangle[0])):
            planes[a].append((normal, points[a]))
            if sides.get((b, a)) != material:
                wall = ((points[b] - points[a]).cross(normal).unit(), points[a])
                planes[a].append(wall)
                planes[b].append(wall)
    # A sharp tip could slide far down its own faces.
    for axis in (X, Y, Z):
        for pick in (min, max):
            tip = pick(planes, key=lambda corner: round(points[corner].dot(axis), 6))
            planes[tip].append((axis, points[tip]))
    return planes


def stays_whole(points: list[Vec], around: dict[int, list[Triangle]], gone: int, kept: int) -> bool:
    """Whether a collapse leaves a solid, with no face pinched or turned over."""
    if len(around) <= 5 or len(neighbours(around[gone]) & neighbours(around[kept])) != 4:
        return False
    pairs = ((area(points, old), area(points, merged(old, gone, kept))) for old in around[gone] if kept not in old)
    return all(new.length() > 1e-7 and old.unit().dot(new.unit()) > 0.3 for old, new in pairs)


def neighbours(fan: list[Triangle]) -> set[int]:
    return {corner for triangle in fan for corner in triangle}


def merged(triangle: Triangle, gone: int, kept: int) -> Triangle:
    a, b, c = (kept if corner == gone else corner for corner in triangle)
    return a, b, c


def area(points: list[Vec], triangle: Triangle) -> Vec:
    """Along the normal, and twice as long as the triangle is large."""
    a, b, c = (points[corner] for corner in triangle)
    return (b - a).cross(c - a)


def thickness(part: Part) -> float:
    """A rod's radius, or a sheet's thickness."""
    areas = [(area(part.points, triangle), part.points[triangle[0]]) for triangle in part.triangles]
    return 2 * sum(normal.dot(on) / 6 for normal, on in areas) / sum(normal.length() / 2 for normal, _ in areas)
