"""Makes the models in assets/. Needs Python 3.10 or later, and nothing else."""

import argparse
import sys
from pathlib import Path

from body import body
from coarse import coarse
from crests import crests
from glb import encode
from helmet import head
from icons import icon
from sword import sword

ASSETS = Path(__file__).resolve().parent.parent
# These crests show their shape only from the side.
ICON_YAW_DEGREES = {"Fin": 50, "Plume": 50}


def files() -> dict[str, bytes]:
    icons = [icon(head() + crest, ICON_YAW_DEGREES.get(name, 0)) for name, crest in crests().items()]
    everything = {"Body": body(), **crests(), "Sword": sword()}
    return {
        "fighter.glb": encode({"Body": body()}, skinned=True),
        "crests.glb": encode(crests(), skinned=True),
        "sword.glb": encode({"Sword": sword()}, skinned=False),
        "coarse.glb": encode({name: coarse(parts) for name, parts in everything.items()}, skinned=True),
        "crest-icons.txt": "".join(f"{path}\n" for path in icons).encode(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail on a stale file")
    check = parser.parse_args().check
    for name, data in files().items():
        path = ASSETS / name
        if not check:
            path.write_bytes(data)
        elif not path.exists() or path.read_bytes() != data:
            sys.exit(f"assets/{name} is not what its script makes: run assets/scripts/make.py")
        print(f"assets/{name}: {len(data)} bytes")


if __name__ == "__main__":
    main()
