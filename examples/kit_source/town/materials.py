"""The town's materials, as sRGB colours."""

# A storey takes its paint from the one below by the colour of their outlines, so these must differ
# by more than Holm's colour tolerance.
PAINTS = {
    "white": "#fbf3e4",
    "cream": "#f6dca6",
    "ochre": "#f0b95a",
    "coral": "#ec9272",
    "brick": "#c4614d",
    "blue": "#9cc3cf",
}

ROOFS = {"tile": "#d9744c", "russet": "#b45843", "clay": "#e39a62", "slate": "#66788a"}

COLOURS = {
    **PAINTS,
    **ROOFS,
    "copper": "#62ac9a",
    "gold": "#f0c64e",
    "trim": "#fffaf0",
    "glass": "#3f5468",
    "door": "#54423a",
    "awning": "#3f8f88",
    "awning-red": "#d24f45",
    "paving": "#efe4cc",
    "paving-warm": "#dcbb94",
    "cobbles": "#c2b4a4",
    "stone": "#cdbfa6",
    "stone-wet": "#8c9284",
    "water": "#5aa9b5",
    "water-pale": "#8fcdcc",
    "grass": "#9dbb68",
    "soil": "#9a7a56",
    "wheat": "#e2c56c",
    "foliage": "#4f8450",
    "foliage-light": "#79a650",
    "blossom": "#f0b0b4",
    "bark": "#6b5b4d",
    "wood": "#b08a60",
}
