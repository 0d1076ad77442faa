# A round, friendly spider on tiptoe. It is yours to change.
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
        {"bone": "cephalothorax", "head": [0, 0, 0.14], "tail": [0, 0, 0.62]},
        {"bone": "abdomen", "head": [0, -0.11, 0.36], "tail": [0, -0.5, 0.44],
         "parent": "cephalothorax"},
        {"bone": "leg_front_L", "head": [-0.15, 0.14, 0.22], "tail": [-0.214, 0.222, 0.22],
         "parent": "cephalothorax"},
        {"bone": "leg_mid_front_L", "head": [-0.22, 0.07, 0.26], "tail": [-0.342, 0.105, 0.3],
         "parent": "cephalothorax"},
        {"bone": "leg_mid_back_L", "head": [-0.22, -0.03, 0.27], "tail": [-0.352, -0.068, 0.33],
         "parent": "cephalothorax"},
        {"bone": "leg_back_L", "head": [-0.14, -0.11, 0.25], "tail": [-0.235, -0.224, 0.29],
         "parent": "cephalothorax"},
        {"bone": "leg_front_R", "mirror": "leg_front_L"},
        {"bone": "leg_mid_front_R", "mirror": "leg_mid_front_L"},
        {"bone": "leg_mid_back_R", "mirror": "leg_mid_back_L"},
        {"bone": "leg_back_R", "mirror": "leg_back_L"},
    ],
    "parts": {
        # The head is built from back to front, so that its last cap is a flat place for the face.
        "cephalothorax": {
            "bone": "cephalothorax",
            "base": "polygon(14)",
            "base_radius": 0.1,
            "offset": [0, -0.17, 0.23],
            "rotation": [-90, 90, 0],
            "steps": [
                {"extrude": 0.059, "scale": [1.96, 2.4]},
                {"extrude": 0.109, "scale": 1.25},
                {"extrude": 0.116, "scale": 1.02},
                {"extrude": 0.094, "scale": 0.88},
                {"extrude": 0.042, "scale": 0.8},
            ],
        },
        # A plump abdomen, held high.
        "abdomen": {
            "bone": "abdomen",
            "base": "dodecagon(12)",
            "base_radius": 0.12,
            "steps": [
                {"extrude": 0.08, "scale": 1.5},
                {"extrude": 0.12, "scale": 1.22},
                {"extrude": 0.12, "scale": 0.82},
                {"extrude": 0.08, "scale": 0.44},
            ],
        },
        # A bow, tied from its own silk.
        "bow": {
            "bone": "cephalothorax",
            "base": "hexagon(6)",
            "base_radius": 0.02,
            "steps": [
                {"extrude": 0.105, "scale": [4.1, 2]},
                {"extrude": 0.035, "scale": [0.61, 0.55]},
            ],
            "instances": [
                {"position": [0.12, 0.13, 0.465], "rotation": [180, 76, 180]},
                {"position": [0.12, 0.13, 0.465], "rotation": [0, -63.4, 0]},
            ],
        },
        "knot": {
            "bone": "cephalothorax",
            "base": "hexagon(6)",
            "base_radius": 0.042,
            "offset": [0.12, 0.105, 0.47],
            "rotation": [90, 0, 180],
            "steps": [{"extrude": 0.07, "scale": 0.86}],
        },
        # Each leg arches up to its knee and down to the ground.
        "leg_front_L": {
            "bone": "leg_front_L",
            "base": "hexagon(6)",
            "base_radius": 0.048,
            "steps": [
                {"extrude": 0.095, "scale": 1.08, "tilt": [0, 19]},
                {"extrude": 0.08, "scale": [1.08, 1.08, 1.08], "translate": [0.088, 0, 0],
                 "tilt": [0, 49]},
                {"extrude": 0.015, "scale": [0.64, 0.64, 0.64], "translate": [0.132, 0, 0],
                 "tilt": [0, 22]},
            ],
            "cap_start": False,
        },
        "leg_front_R": {"mirror": "leg_front_L"},
        "leg_mid_front_L": {
            "bone": "leg_mid_front_L",
            "base": "hexagon(6)",
            "base_radius": 0.048,
            "steps": [
                {"extrude": 0.122, "scale": 1.08, "translate": [-0.004, 0, 0], "tilt": [-3, 37]},
                {"extrude": 0.056, "scale": [1.08, 1.08, 1.08], "translate": [0.143, 0.012, 0],
                 "tilt": [-2, 49]},
                {"extrude": -0.037, "scale": [0.64, 0.64, 0.64], "translate": [0.177, 0.015, 0],
                 "tilt": [-2, 21]},
            ],
            "cap_start": False,
        },
        "leg_mid_front_R": {"mirror": "leg_mid_front_L"},
        "leg_mid_back_L": {
            "bone": "leg_mid_back_L",
            "base": "hexagon(6)",
            "base_radius": 0.048,
            "steps": [
                {"extrude": 0.139, "scale": 1.08, "translate": [-0.005, 0.001, 0], "tilt": [4, 43]},
                {"extrude": 0.043, "scale": [1.08, 1.08, 1.08], "translate": [0.162, -0.019, 0],
                 "tilt": [3, 49]},
                {"extrude": -0.061, "scale": [0.64, 0.64, 0.64], "translate": [0.188, -0.022, 0],
                 "tilt": [4, 21]},
            ],
            "cap_start": False,
        },
        "leg_mid_back_R": {"mirror": "leg_mid_back_L"},
        "leg_back_L": {
            "bone": "leg_back_L",
            "base": "hexagon(6)",
            "base_radius": 0.048,
            "steps": [
                {"extrude": 0.141, "scale": 1.08, "translate": [-0.003, 0.001, 0],
                 "tilt": [10, 33]},
                {"extrude": 0.079, "scale": [1.08, 1.08, 1.08], "translate": [0.135, -0.041, 0],
                 "tilt": [9, 49]},
                {"extrude": -0.024, "scale": [0.64, 0.64, 0.64], "translate": [0.166, -0.052, 0],
                 "tilt": [-6, 24]},
            ],
            "cap_start": False,
        },
        "leg_back_R": {"mirror": "leg_back_L"},
    },
}
