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
        {"bone": "pelvis", "head": [0, 0, 0.13], "tail": [0, 0, 0.22]},
        {"bone": "spine", "head": [0, 0, 0.22], "tail": [0, 0, 0.48], "parent": "pelvis"},
        {"bone": "head", "head": [0, 0, 0.48], "tail": [0, 0, 0.98], "parent": "spine"},
        {"bone": "antenna", "head": [0, 0, 0.97], "tail": [0, 0, 1.15], "parent": "head"},
        {"bone": "ear_L", "head": [-0.325, 0, 0.72], "tail": [-0.42, 0, 0.72], "parent": "head"},
        {"bone": "arm_upper_L", "head": [-0.15, 0, 0.37], "tail": [-0.246, 0, 0.298],
         "parent": "spine"},
        {"bone": "arm_lower_L", "head": [-0.246, 0, 0.298], "tail": [-0.326, 0, 0.238],
         "parent": "arm_upper_L"},
        {"bone": "hand_L", "head": [-0.326, 0, 0.238], "tail": [-0.414, 0, 0.172],
         "parent": "arm_lower_L"},
        {"bone": "leg_upper_L", "head": [-0.095, 0, 0.18], "tail": [-0.095, 0, 0.12],
         "parent": "pelvis"},
        {"bone": "leg_lower_L", "head": [-0.095, 0, 0.12], "tail": [-0.095, 0, 0.085],
         "parent": "leg_upper_L"},
        {"bone": "foot_L", "head": [-0.095, 0, 0.085], "tail": [-0.095, 0, 0],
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
        # A barrel of a body, with square shoulders for a portrait.
        "spine": {
            "bone": "spine",
            "base": "decagon(10)",
            "base_radius": 0.12,
            "offset": [0, 0, -0.095],
            "rotation": [0, 0, 90],
            "steps": [
                {"extrude": 0.06, "scale": [1.38, 1.67]},
                {"extrude": 0.17, "scale": [0.94, 1.02]},
                {"extrude": 0.07, "scale": [0.71, 0.73]},
                {"extrude": 0.01, "scale": [0.63, 0.57]},
                {"extrude": 0.08, "scale": [1.01, 1]},
            ],
        },
        # The head is built from back to front, and its last cap is the screen. The bulges square it
        # off. It is rigid, so that the face stays on it.
        "head": {
            "bone": "head",
            "base": "polygon(16)",
            "base_radius": 0.13,
            "offset": [0, -0.21, 0.245],
            "rotation": [90, 0, 180],
            "steps": [
                {"extrude": 0.08, "scale": 0.91, "translate": [0, -0.014, 0], "rotate": 11.25,
                 "bulge": [0.13, 0.13]},
                {"extrude": 0.12, "scale": [1.32, 1], "translate": [0, 0.014, 0],
                 "bulge": [0, -0.13]},
                {"extrude": 0.17},
                {"extrude": 0.05, "scale": [0.93, 0.9]},
                {"extrude": -0.01, "scale": [0.93, 0.92]},
            ],
            "skinning_type": "rigid",
        },
        # Ears like headphones.
        "ear_L": {
            "bone": "ear_L",
            "base": "hexagon(6)",
            "base_radius": 0.105,
            "steps": [
                {"extrude": 0.085, "scale": 0.81},
            ],
            "skinning_type": "rigid",
        },
        "ear_R": {"mirror": "ear_L"},
        # A stalk with a bead on it.
        "antenna": {
            "bone": "antenna",
            "base": "hexagon(6)",
            "base_radius": 0.02,
            "steps": [
                {"extrude": 0.085, "scale": 0.8},
                {"extrude": 0.02, "scale": 3},
                {"extrude": 0.045},
                {"extrude": 0.028, "scale": 0},
            ],
            "skinning_type": "rigid",
        },
        # Arms hang away from the body, with room to wave.
        "arm_upper_L": {
            "bone": "arm_upper_L",
            "base": "hexagon(6)",
            "base_radius": 0.05,
            "offset": [0, 0, -0.035],
            "steps": [
                {"extrude": 0.05, "scale": 1.28},
                {"extrude": 0.105, "scale": 0.6875},
            ],
            "cap_end": False,
        },
        "arm_upper_R": {"mirror": "arm_upper_L"},
        "arm_lower_L": {
            "bone": "arm_lower_L",
            "base": "hexagon(6)",
            "base_radius": 0.044,
            "steps": [
                {"extrude": 0.1},
            ],
            "cap_start": False,
            "cap_end": False,
        },
        "arm_lower_R": {"mirror": "arm_lower_L"},
        # A flat palm with spread fingers, which reads as a wave when it is raised.
        "hand_L": {
            "bone": "hand_L",
            "base": "hexagon(6)",
            "base_radius": 0.044,
            "steps": [
                {"extrude": 0.07, "scale": [1.75, 0.8]},
            ],
            "cap_start": False,
            "thumb":
                {"base": "triangle(3)", "base_radius": 0.033, "offset": [-0.03, 0, 0.03],
                 "rotation": [0, -52, 0], "steps": [{"extrude": 0.08, "scale": 0.85}]},
            "fingers": [
                {"base": "triangle(3)", "base_radius": 0.033, "offset": [-0.036, 0, 0.055],
                 "rotation": [0, -14, 0], "steps": [{"extrude": 0.07, "scale": 0.85}]},
                {"base": "triangle(3)", "base_radius": 0.033, "offset": [0.003, 0, 0.055],
                 "rotation": [0, 3, 0], "steps": [{"extrude": 0.08, "scale": 0.85}]},
                {"base": "triangle(3)", "base_radius": 0.033, "offset": [0.04, 0, 0.052],
                 "rotation": [0, 19, 0], "steps": [{"extrude": 0.066, "scale": 0.85}]},
            ],
        },
        "hand_R": {"mirror": "hand_L"},
        # Short legs in boots.
        "leg_upper_L": {
            "bone": "leg_upper_L",
            "base": "hexagon(6)",
            "base_radius": 0.066,
            "steps": [
                {"extrude": 0.06, "scale": 0.91},
            ],
            "cap_end": False,
        },
        "leg_upper_R": {"mirror": "leg_upper_L"},
        "leg_lower_L": {
            "bone": "leg_lower_L",
            "base": "hexagon(6)",
            "base_radius": 0.06,
            "steps": [
                {"extrude": 0.035},
            ],
            "cap_start": False,
            "cap_end": False,
        },
        "leg_lower_R": {"mirror": "leg_lower_L"},
        "foot_L": {
            "bone": "foot_L",
            "base": "hexagon(6)",
            "base_radius": 0.06,
            "steps": [
                {"extrude": 0.03, "scale": [1.4, 1.75], "translate": [0, 0.025, 0]},
                {"extrude": 0.055, "scale": [1.07, 1.1], "translate": [0, 0.005, 0]},
            ],
            "cap_start": False,
        },
        "foot_R": {"mirror": "foot_L"},
    },
}
