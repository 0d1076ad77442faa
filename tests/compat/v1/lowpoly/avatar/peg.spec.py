"""A spec as Python writes it."""
SPEC = {
    "schemaVersion": 1,
    "skeleton": [
        {"bone": "spine", "head": (0, 0, 0), "tail": (0, 0, 1), "parent": None},
        {"bone": "head", "head": (0, 0, 1), "tail": (0, 0, 1.5), "parent": "spine"},
    ],
    "parts": {
        # Six sides, as there are no brackets.
        'trunk': {"bone": "spine", "base": "hexagon", "base_radius": .3, "steps": [{"extrude": 1}]},
        'skull': {"bone": "head", "base": "square(4)", "base_radius": 4e-1, "cap_end": True,
                  "steps": ["extrude: 0.5"]},
    },
}
