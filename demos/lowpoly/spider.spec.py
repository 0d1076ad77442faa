# A round, friendly spider. It is yours to change.
#
# Lengths are metres and angles degrees; +Z is up, +Y is forward and _L lies at -X. A part is a
# tube: each step copies the last ring, moves it along by "extrude" and multiplies it by "scale".
# Where two parts meet with no caps, their rings are the same and weld: change both together.
#
#     mien mesh FILE.spec.py --strict -o FILE.glb
#     mien render --character FILE.spec.py --framing whole -o FILE.png
SPEC = {
    "name": "spider",
    "tri_budget": 700,
    "skeleton": [
        {"bone": "cephalothorax", "head": [0, 0, 0.16], "tail": [0, 0, 0.72]},
        {"bone": "abdomen", "head": [0, -0.06, 0.46], "tail": [0, -0.58, 0.58],
         "parent": "cephalothorax"},
        {"bone": "leg_front_L", "head": [-0.1, 0.104, 0.23], "tail": [-0.26, 0.239, 0],
         "parent": "cephalothorax"},
        {"bone": "leg_mid_front_L", "head": [-0.235, 0.106, 0.29], "tail": [-0.46, 0.188, 0],
         "parent": "cephalothorax"},
        {"bone": "leg_mid_back_L", "head": [-0.22, 0.008, 0.28], "tail": [-0.549, -0.009, 0],
         "parent": "cephalothorax"},
        {"bone": "leg_back_L", "head": [-0.214, -0.089, 0.33], "tail": [-0.517, -0.243, 0],
         "parent": "cephalothorax"},
        {"bone": "leg_front_R", "mirror": "leg_front_L"},
        {"bone": "leg_mid_front_R", "mirror": "leg_mid_front_L"},
        {"bone": "leg_mid_back_R", "mirror": "leg_mid_back_L"},
        {"bone": "leg_back_R", "mirror": "leg_back_L"},
    ],
    "parts": {
        # The head is built from back to front, and ends in a shallow dome for the face. It is
        # rigid, so that the face stays on it.
        "cephalothorax": {
            "bone": "cephalothorax",
            "base": "polygon(14)",
            "base_radius": 0.128,
            "offset": [0, -0.19, 0.27],
            "rotation": [-90, 90, 0],
            "steps": [
                {"extrude": 0.07, "scale": [1.79, 2.19], "translate": [0.002, 0, 0]},
                {"extrude": 0.141, "scale": 1.28, "translate": [-0.002, 0, 0]},
                {"extrude": 0.132, "scale": 0.96, "translate": [0.001, 0, 0]},
                {"extrude": 0.085, "scale": 0.78, "translate": [0.01, 0, 0]},
                {"extrude": 0.042, "scale": 0.53, "translate": [0.019, 0, 0]},
            ],
            "skinning_type": "rigid",
        },
        # A plump abdomen, held high.
        "abdomen": {
            "bone": "abdomen",
            "base": "polygon(12)",
            "base_radius": 0.17,
            "steps": [
                {"extrude": 0.1, "scale": 1.56},
                {"extrude": 0.15, "scale": 1.13},
                {"extrude": 0.15, "scale": 0.85},
                {"extrude": 0.1, "scale": 0.55},
                {"extrude": 0.03, "scale": 0},
            ],
        },
        # Each leg arches up to its knee and down to the ground, outside the one before.
        "leg_front_L": {
            "bone": "leg_front_L",
            "base": "hexagon(6)",
            "base_radius": 0.05,
            "rotation": [-30.2, 0, 58.2],
            "steps": [
                {"extrude": 0.084, "scale": 1.06, "tilt": [10, 0]},
                {"extrude": 0.113, "scale": [1.08, 1.08, 1.08], "translate": [0, -0.043, 0],
                 "tilt": [26, 0]},
                {"extrude": 0.059, "scale": [1.05, 1.05, 1.05], "translate": [0, -0.071, 0],
                 "tilt": [25, 0]},
                {"extrude": 0.013, "scale": [0, 0, 0], "translate": [0, -0.043, 0]},
            ],
        },
        "leg_front_R": {"mirror": "leg_front_L"},
        "leg_mid_front_L": {
            "bone": "leg_mid_front_L",
            "base": "hexagon(6)",
            "base_radius": 0.05,
            "rotation": [-53, 0, 74.3],
            "steps": [
                {"extrude": 0.11, "scale": 1.06, "tilt": [20, 0]},
                {"extrude": 0.092, "scale": [1.08, 1.08, 1.08], "translate": [0, -0.079, 0],
                 "tilt": [41, 0]},
                {"extrude": 0.027, "scale": [1.05, 1.05, 1.05], "translate": [0, -0.177, 0],
                 "tilt": [26, 0]},
                {"extrude": -0.002, "scale": [0, 0, 0], "translate": [0, -0.045, 0]},
            ],
        },
        "leg_mid_front_R": {"mirror": "leg_mid_front_L"},
        "leg_mid_back_L": {
            "bone": "leg_mid_back_L",
            "base": "hexagon(6)",
            "base_radius": 0.05,
            "rotation": [-58.3, 0, 91.9],
            "steps": [
                {"extrude": 0.21, "scale": 1.06, "tilt": [28, 0]},
                {"extrude": 0.067, "scale": [1.08, 1.08, 1.08], "translate": [0, -0.101, 0],
                 "tilt": [50, 0]},
                {"extrude": -0.036, "scale": [1.05, 1.05, 1.05], "translate": [0, -0.224, 0],
                 "tilt": [26, 0]},
                {"extrude": -0.014, "scale": [0, 0, 0], "translate": [0, -0.043, 0]},
            ],
        },
        "leg_mid_back_R": {"mirror": "leg_mid_back_L"},
        "leg_back_L": {
            "bone": "leg_back_L",
            "base": "hexagon(6)",
            "base_radius": 0.05,
            "rotation": [-66.2, 0, 109.5],
            "steps": [
                {"extrude": 0.227, "scale": 1.06, "tilt": [30, 0]},
                {"extrude": 0.059, "scale": [1.08, 1.08, 1.08], "translate": [0, -0.105, 0],
                 "tilt": [53, 0]},
                {"extrude": -0.078, "scale": [1.05, 1.05, 1.05], "translate": [0, -0.287, 0],
                 "tilt": [26, 0]},
                {"extrude": -0.017, "scale": [0, 0, 0], "translate": [0, -0.042, 0]},
            ],
        },
        "leg_back_R": {"mirror": "leg_back_L"},
    },
}
