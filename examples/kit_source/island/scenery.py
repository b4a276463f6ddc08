"""Terrain cells dressed with plants, stones and masonry."""

from mesh import GROUND, SEA, Kit, Mesh
from plants import birch, broadleaf, bush, cypress, parasol, pine
from solids import boulder, box, lathe, patch, slab

from .terrain import cell


def on_ground(*things: Mesh, base: Mesh | None = None) -> Mesh:
    """Stands things on a cell's grass: open ground unless another cell is given."""
    return sum((thing.at(0, 0, GROUND) for thing in things), base or cell("GGGG"))


def skerry(radius: float, height: float, seed: int) -> Mesh:
    """A rock in the sea with a wet foot and a ring of foam; its top is too small to stand on."""
    def part(material: str, *rows: tuple[float, float]) -> Mesh:
        return lathe(material, 5, rows, 0.2, seed)

    tide = min(0.3, height / 2)
    rock = part("cliff", (radius * 0.92, tide), (radius * 0.65, height * 0.8),
                (radius * 0.25, height))
    return (part("water-foam", (radius + 0.3, 0.015))
            + part("cliff-wet", (radius, 0), (radius * 0.92, tide)) + rock).at(0, 0, SEA, seed * 50)


def pillar(height: float) -> Mesh:
    """A column on a plinth."""
    return box("stone-dark", 0.66, 0.66, 0.2) + lathe("stone", 6, [(0.26, 0.2), (0.22, height)])


def broken_wall(length: float, height: float) -> Mesh:
    """Masonry that steps down, course by course, from its high end at x = 0."""
    steps = [(1, 0), (1, 0.28), (0.72, 0.28), (0.72, 0.55), (0.42, 0.55), (0.42, 1), (0, 1), (0, 0)]
    return slab("stone", [(x * length, z * height) for x, z in steps], 0.4, "stone-dark")


def arch() -> Mesh:
    """A gateway with its top corner fallen, 1.9 m wide inside."""
    return slab("stone", [(-1.45, 0), (-0.95, 0), (-0.95, 1.5), (-0.6, 1.95), (0, 2.08),
                          (0.6, 1.95), (0.95, 1.5), (0.95, 0), (1.45, 0), (1.45, 1.65),
                          (1.1, 1.95), (0.6, 2.32), (-1.1, 2.32), (-1.1, 2.0), (-1.45, 2.0)],
                0.5, "stone-dark")


def common() -> Kit:
    """What every island may have."""
    return {
        "plot": on_ground(patch("earth", 1.65, 3).at(2, 2)),
        "ground-stones": on_ground(boulder(0.26, 0.24, 1).at(1.1, 2.8),
                                   boulder(0.16, 0.15, 2).at(1.6, 3.1)),
        "ground-meadow": on_ground(patch("meadow", 1.2, 1).at(1.6, 1.7),
                                   patch("meadow", 0.5, 2).at(3.2, 3.0)),
        "bushes": on_ground(bush(0.55, 1).at(0.9, 1.0), bush(0.36, 2, "foliage").at(1.6, 0.7)),
        "tree": on_ground(broadleaf(2.3, 1).at(1.2, 1.2), bush(0.36, 4).at(1.9, 0.7)),
        "foot-bush": on_ground(bush(0.45, 5).at(1.6, 1.9), bush(0.3, 6, "foliage").at(2.3, 1.8),
                               base=cell("SSGG", "thin", "thin", seed=2)),
        "bank-rocks": cell("GGWW", "bank", "bank") + skerry(0.42, 0.6, 5).at(1.5, 3.05),
        "sea-rocks": cell("WWWW") + skerry(0.6, 0.85, 1).at(1.5, 1.7)
        + skerry(0.3, 0.42, 2).at(2.9, 2.7),
    }


def rock() -> Kit:
    """Boulders, stacks, overhangs and pines."""
    stack = boulder(0.75, 1.0, 3) + boulder(0.55, 0.7, 4).at(0.05, 0, 0.85)
    return {
        "rock-boulders": on_ground(boulder(0.8, 1.15, 5).at(1.15, 1.2),
                                   boulder(0.42, 0.55, 6).at(2.1, 0.75)),
        "rock-stack": on_ground((stack + boulder(0.32, 0.5, 7).at(0, 0.05, 1.45)).at(1.2, 1.2)),
        "rock-sea-stack": cell("WWWW") + skerry(0.95, 2.6, 3).at(1.7, 1.7)
        + skerry(0.36, 0.9, 4).at(3.1, 3.0),
        "rock-overhang": cell("SSGG", "thick", "thick", seed=3, swell=0.85),
        "rock-sea-overhang": cell("SSWW", "thin", "thin", seed=4, swell=0.8),
        "rock-scree": on_ground(boulder(0.6, 1.0, 8).at(1.6, 1.7),
                                boulder(0.35, 0.5, 9).at(2.5, 1.9),
                                base=cell("SSGG", "thin", "thin", seed=5)),
        "rock-pines": on_ground(pine(2.33, 1).at(1.0, 1.4), pine(1.7, 2).at(1.9, 0.75)),
    }


def ruin() -> Kit:
    """Broken walls, columns, an arch and cypresses."""
    return {
        "ruin-wall": on_ground(broken_wall(2.6, 1.5).at(0.6, 0.7),
                               box("stone", 0.5, 0.35, 0.28).at(2.9, 1.35, degrees=25)),
        "ruin-corner": on_ground(broken_wall(1.9, 2.1).at(0.4, 0.6),
                                 broken_wall(1.5, 1.6).at(0.6, 0.8, degrees=90)),
        "ruin-columns": on_ground(pillar(2.1).at(0.8, 0.8), pillar(1.3).at(2.0, 0.8),
                                  pillar(0.65).at(3.2, 0.8),
                                  box("stone", 0.62, 0.62, 0.18).at(0.8, 0.8, 2.1)),
        "ruin-arch": on_ground(arch().at(2, 2)),
        "ruin-parapet": on_ground(broken_wall(2.6, 1.1).at(0.7, 1.6),
                                  base=cell("GGAA", "thick", "thick")),
        "ruin-cypresses": on_ground(cypress(2.33, 1).at(0.8, 1.3), cypress(1.8, 2).at(1.5, 0.7)),
    }


def sheltered_trees() -> Kit:
    """Each theme's tree in the lee of a headland, for islands with little open ground."""
    trees = {"rock": pine(2.1, 3), "ruin": cypress(2.2, 3), "cave": parasol(1.7, 3),
             "bridge": birch(2.2, 3)}
    headland = cell("SGGG", "thick", "thin", seed=6)
    return {f"{theme}-headland-tree": on_ground(tree.at(1.8, 1.65), base=headland)
            for theme, tree in trees.items()}


def modules() -> Kit:
    """All dressed cells, with the trees of the cave and bridge themes."""
    return {
        **common(), **rock(), **ruin(), **sheltered_trees(),
        "cave-trees": on_ground(parasol(2.3, 1).at(1.1, 1.3), bush(0.4, 7).at(1.9, 0.7)),
        "bridge-birches": on_ground(birch(2.33, 1).at(0.9, 1.5), birch(1.9, 2).at(1.7, 0.75)),
    }
