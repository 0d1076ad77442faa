# A small robot with a big head. It is yours to change.
#
# Lengths are metres and angles degrees; +Z is up, +Y is forward and _L lies at -X. A part is a
# tube: each step copies the last ring, moves it along by "extrude" and multiplies it by "scale".
# Where two parts meet with no caps, their rings are the same and weld: change both together.
#
#     mien mesh FILE.spec.py --strict -o FILE.glb
#     mien render --character FILE.spec.py --framing whole -o FILE.png
SPEC = {
    "name": "humanoid",
    "tri_budget": 700,
    "skeleton": [
        {"bone": "pelvis", "head": [0, 0, 0.17], "tail": [0, 0, 0.25]},
        {"bone": "spine", "head": [0, 0, 0.25], "tail": [0, 0, 0.46], "parent": "pelvis"},
        {"bone": "head", "head": [0, 0, 0.46], "tail": [0, 0, 0.96], "parent": "spine"},
        {"bone": "antenna", "head": [0, 0, 0.94], "tail": [-0.04, 0, 1.14], "parent": "head"},
        {"bone": "ear_L", "head": [-0.3, 0, 0.7], "tail": [-0.39, 0, 0.7], "parent": "head"},
        {"bone": "arm_upper_L", "head": [-0.11, 0, 0.395], "tail": [-0.21, 0, 0.32],
         "parent": "spine"},
        {"bone": "arm_lower_L", "head": [-0.21, 0, 0.32], "tail": [-0.274, 0, 0.272],
         "parent": "arm_upper_L"},
        {"bone": "hand_L", "head": [-0.274, 0, 0.272], "tail": [-0.354, 0, 0.212],
         "parent": "arm_lower_L"},
        {"bone": "leg_upper_L", "head": [-0.085, 0, 0.19], "tail": [-0.085, 0, 0.12],
         "parent": "pelvis"},
        {"bone": "leg_lower_L", "head": [-0.085, 0, 0.12], "tail": [-0.085, 0, 0.07],
         "parent": "leg_upper_L"},
        {"bone": "foot_L", "head": [-0.085, 0, 0.07], "tail": [-0.085, 0, 0],
         "parent": "leg_lower_L"},
        {"bone": "ear_R", "mirror": "ear_L"},
        {"bone": "arm_upper_R", "mirror": "arm_upper_L"},
        {"bone": "arm_lower_R", "mirror": "arm_lower_L"},
        {"bone": "hand_R", "mirror": "hand_L"},
        {"bone": "leg_upper_R", "mirror": "leg_upper_L"},
        {"bone": "leg_lower_R", "mirror": "leg_lower_L"},
        {"bone": "foot_R", "mirror": "foot_L"},
    ],
    "parts": {
        # A pear-shaped body.
        "pelvis": {
            "bone": "pelvis",
            "base": "octagon(8)",
            "base_radius": 0.125,
            "steps": [
                {"extrude": 0.035, "scale": 1.32},
                {"extrude": 0.045, "scale": 1.061},
            ],
            "cap_end": False,
        },
        "spine": {
            "bone": "spine",
            "base": "octagon(8)",
            "base_radius": 0.175,
            "steps": [
                {"extrude": 0.15, "scale": [0.91, 0.77]},
                {"extrude": 0.07, "scale": [0.63, 0.59]},
            ],
            "cap_start": False,
        },
        # The head is built from back to front, so that its last cap is a flat place for the face.
        "head": {
            "bone": "head",
            "base": "polygon(14)",
            "base_radius": 0.11,
            "offset": [0, -0.24, 0.245],
            "rotation": [-90, 90, 0],
            "steps": [
                {"extrude": 0.067, "scale": [1.93, 2.36]},
                {"extrude": 0.125, "scale": 1.25},
                {"extrude": 0.132, "scale": 1.02},
                {"extrude": 0.108, "scale": 0.88},
                {"extrude": 0.048, "scale": 0.8},
            ],
        },
        # Ears like headphones.
        "ear_L": {
            "bone": "ear_L",
            "base": "hexagon(6)",
            "base_radius": 0.1,
            "steps": [
                {"extrude": 0.06},
                {"extrude": 0.03, "scale": 0.6},
            ],
        },
        "ear_R": {"mirror": "ear_L"},
        # A stalk with a bead on it.
        "antenna": {
            "bone": "antenna",
            "base": "hexagon(6)",
            "base_radius": 0.022,
            "steps": [
                {"extrude": 0.075, "scale": 0.73},
                {"extrude": 0.025, "scale": 3.74},
                {"extrude": 0.055},
                {"extrude": 0.03, "scale": 0.42},
            ],
        },
        # Arms hang away from the body, with room to wave.
        "arm_upper_L": {
            "bone": "arm_upper_L",
            "base": "hexagon(6)",
            "base_radius": 0.046,
            "steps": [{"extrude": 0.125, "scale": 1.13}],
            "cap_end": False,
        },
        "arm_upper_R": {"mirror": "arm_upper_L"},
        "arm_lower_L": {
            "bone": "arm_lower_L",
            "base": "hexagon(6)",
            "base_radius": 0.052,
            "steps": [{"extrude": 0.08, "scale": 0.923}],
            "cap_start": False,
            "cap_end": False,
        },
        "arm_lower_R": {"mirror": "arm_lower_L"},
        "hand_L": {
            "bone": "hand_L",
            "base": "hexagon(6)",
            "base_radius": 0.048,
            "steps": [
                {"extrude": 0.04, "scale": [1.5, 1.29]},
                {"extrude": 0.045, "scale": [0.83, 0.71]},
            ],
            "cap_start": False,
            "thumb": {
                "base": "square(4)",
                "base_radius": 0.032,
                "offset": [-0.04, 0.005, 0.035],
                "rotation": [180, -47.4, 180],
                "steps": [{"extrude": 0.055, "scale": 0.66}],
            },
            "fingers": [
                {
                    "base": "square(4)",
                    "base_radius": 0.028,
                    "offset": [-0.033, 0, 0.075],
                    "rotation": [0, -16.7, 0],
                    "steps": [{"extrude": 0.048, "scale": 0.71}],
                },
                {
                    "base": "square(4)",
                    "base_radius": 0.028,
                    "offset": [0, 0, 0.075],
                    "rotation": [0, 0, 0],
                    "steps": [{"extrude": 0.048, "scale": 0.71}],
                },
                {
                    "base": "square(4)",
                    "base_radius": 0.028,
                    "offset": [0.033, 0, 0.075],
                    "rotation": [0, 16.7, 0],
                    "steps": [{"extrude": 0.048, "scale": 0.71}],
                },
            ],
        },
        "hand_R": {"mirror": "hand_L"},
        # Short legs in boots.
        "leg_upper_L": {
            "bone": "leg_upper_L",
            "base": "hexagon(6)",
            "base_radius": 0.062,
            "steps": [{"extrude": 0.07, "scale": 0.887}],
            "cap_end": False,
        },
        "leg_upper_R": {"mirror": "leg_upper_L"},
        "leg_lower_L": {
            "bone": "leg_lower_L",
            "base": "hexagon(6)",
            "base_radius": 0.055,
            "steps": [{"extrude": 0.05}],
            "cap_start": False,
            "cap_end": False,
        },
        "leg_lower_R": {"mirror": "leg_lower_L"},
        "foot_L": {
            "bone": "foot_L",
            "base": "hexagon(6)",
            "base_radius": 0.055,
            "steps": [
                {"extrude": 0.025, "scale": [1.42, 1.82], "translate": [-0.005, 0.03, 0]},
                {"extrude": 0.045, "scale": [1.05, 1.1], "translate": [0, 0.005, 0]},
            ],
            "cap_start": False,
        },
        "foot_R": {"mirror": "foot_L"},
    },
}
