"""Writes parts as binary glTF 2.0, with one primitive for each material of each mesh."""

import json
import struct
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import acos, cos, radians
from typing import Any

from shapes import ORIGIN, Material, Part, Vec, Weights
from skeleton import JOINTS

JOINT_NAMES = [name for name, _, _ in JOINTS]
COMPONENT_TYPES = {"B": 5121, "H": 5123, "f": 5126}
SHAPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
VERTICES, INDICES = 34962, 34963

Row = tuple[float, ...]
# Position, normal, joints, weights.
Vertex = tuple[Row, Row, Row, Row]


def snapped(vector: Vec, steps: int) -> Row:
    """Rounds to a binary fraction, which compresses well and hides the platform's last digits."""
    return tuple(round(value * steps + 1e-6) / steps for value in (vector.x, vector.y, vector.z))


def influences(weights: Weights) -> tuple[Row, Row]:
    shares = [(JOINT_NAMES.index(joint), round(weight * 255 + 1e-6)) for joint, weight in weights.items()]
    # The strongest goes first, since the lowest quality follows no other.
    shares = sorted((share for share in shares if share[1] > 0), key=lambda share: -share[1])
    joints, amounts = zip(*shares, *[(0, 0)] * (4 - len(shares)))
    return joints, (255 - sum(amounts[1:]), *amounts[1:])


def corners(part: Part) -> Iterator[tuple[Material, Vertex]]:
    """Three for each triangle, with normals averaged over the faces that meet without a crease."""
    normals = []
    meeting: dict[Row, list[tuple[Vec, float]]] = defaultdict(list)
    for triangle in part.triangles:
        a, b, c = (part.points[index] for index in triangle)
        normals.append((b - a).cross(c - a).unit())
        for at, first, second in ((a, b, c), (b, c, a), (c, a, b)):
            angle = acos(max(-1, min(1, (first - at).unit().dot((second - at).unit()))))
            meeting[snapped(at, 2048)].append((normals[-1], angle))
    limit = cos(radians(part.crease_degrees))
    for triangle, flat, material in zip(part.triangles, normals, part.materials):
        for index in triangle:
            position = snapped(part.points[index], 2048)
            smooth = (normal * angle for normal, angle in meeting[position] if normal.dot(flat) > limit)
            normal = snapped(sum(smooth, ORIGIN).unit(), 2048)
            yield material, (position, normal, *influences(part.weights[index]))


def linear(srgb: int) -> list[float]:
    channels = [channel / 255 for channel in srgb.to_bytes(3, "big")]
    return [value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels]


class Document:
    def __init__(self) -> None:
        self.tables: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self.binary = bytearray()

    def add(self, table: str, entry: dict[str, Any]) -> int:
        if entry not in self.tables[table]:
            self.tables[table].append(entry)
        return self.tables[table].index(entry)

    def accessor(self, rows: Sequence[Row], code: str, target: int | None, **more: Any) -> int:
        data = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        # Rigid parts repeat the same joints and weights, which are stored once.
        offset = self.binary.find(data) if code == "B" else -1
        if offset < 0 or offset % 4:
            offset = len(self.binary)
            self.binary += data + bytes(-len(data) % 4)
        view = {"buffer": 0, "byteOffset": offset, "byteLength": len(data)}
        entry = {
            "bufferView": self.add("bufferViews", view | ({"target": target} if target else {})),
            "componentType": COMPONENT_TYPES[code],
            "count": len(rows),
            "type": SHAPES[len(rows[0])],
        }
        return self.add("accessors", entry | more)

    def material(self, material: Material) -> int:
        colour = [round(value, 4) for value in linear(material.srgb)]
        surface = {"baseColorFactor": [*colour, 1], "metallicFactor": 0, "roughnessFactor": round(1 - material.shine, 4)}
        glow = [round(value * material.glow, 4) for value in colour]
        return self.add("materials", {"name": material.name, "pbrMetallicRoughness": surface, "emissiveFactor": glow})

    def primitive(self, material: Material, vertices: list[Vertex], skinned: bool) -> dict[str, Any]:
        numbers = {vertex: number for number, vertex in enumerate(dict.fromkeys(vertices))}
        positions, normals, joints, weights = zip(*numbers)
        low, high = ([pick(axis) for axis in zip(*positions)] for pick in (min, max))
        attributes = {
            "POSITION": self.accessor(positions, "f", VERTICES, min=low, max=high),
            "NORMAL": self.accessor(normals, "f", VERTICES),
        }
        if skinned:
            attributes["JOINTS_0"] = self.accessor(joints, "B", VERTICES)
            attributes["WEIGHTS_0"] = self.accessor(weights, "B", VERTICES, normalized=True)
        indices = self.accessor([(numbers[vertex],) for vertex in vertices], "H", INDICES)
        return {"attributes": attributes, "indices": indices, "material": self.material(material)}

    def mesh(self, name: str, parts: list[Part], skinned: bool) -> int:
        by_material: dict[Material, list[Vertex]] = defaultdict(list)
        for part in parts:
            for material, vertex in corners(part):
                by_material[material].append(vertex)
        primitives = [self.primitive(*group, skinned) for group in by_material.items()]
        node = {"name": name, "mesh": self.add("meshes", {"name": name, "primitives": primitives})}
        return self.add("nodes", node | ({"skin": 0} if skinned else {}))

    def skeleton(self) -> int:
        """Must come first, so that each joint's node has the joint's own number."""
        places: dict[str | None, Vec] = {name: at for name, _, at in JOINTS}
        for name, parent, at in JOINTS:
            node = {"name": name, "translation": snapped(at - places.get(parent, ORIGIN), 1 << 16)}
            children = [number for number, joint in enumerate(JOINTS) if joint[1] == name]
            self.add("nodes", node | ({"children": children} if children else {}))
        unbind = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at.x, -at.y, -at.z, 1) for _, _, at in JOINTS]
        self.add("skins", {"joints": list(range(len(JOINTS))), "inverseBindMatrices": self.accessor(unbind, "f", None)})
        return 0


def encode(meshes: dict[str, list[Part]], skinned: bool) -> bytes:
    document = Document()
    roots = [document.skeleton()] if skinned else []
    roots += [document.mesh(name, parts, skinned) for name, parts in meshes.items()]
    header = {
        "asset": {"version": "2.0", "generator": "assets/scripts/make.py", "copyright": "MIT OR Apache-2.0"},
        "scene": 0,
        "scenes": [{"nodes": roots}],
        "buffers": [{"byteLength": len(document.binary)}],
    }
    text = json.dumps(header | document.tables, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(document.binary), b"BIN\0") + document.binary
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
