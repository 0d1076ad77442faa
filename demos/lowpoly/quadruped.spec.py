# A fox cub with tall ears and a brush of a tail. It is yours to change.
#
# Lengths are metres and angles degrees; +Z is up, +Y is forward and _L lies at -X. A part is a
# tube: each step copies the last ring, moves it along by "extrude" and multiplies it by "scale".
# Where two parts meet with no caps, their rings are the same and weld: change both together.
#
#     mien mesh FILE.spec.py --strict -o FILE.glb
#     mien render --character FILE.spec.py --framing whole -o FILE.png
SPEC = {
    "name": "quadruped",
    "tri_budget": 700,
    "skeleton": [
        {"bone": "pelvis", "head": [0, -0.3, 0.24], "tail": [0, -0.1, 0.24]},
        {"bone": "chest", "head": [0, -0.1, 0.24], "tail": [0, 0.14, 0.24], "parent": "pelvis"},
        {"bone": "neck", "head": [0, 0.05, 0.3], "tail": [0, 0.07, 0.42], "parent": "chest"},
        {"bone": "head", "head": [0, 0.07, 0.42], "tail": [0, 0.07, 0.88], "parent": "neck"},
        {"bone": "tail", "head": [0, -0.25, 0.27], "tail": [0.15, -0.45, 0.36], "parent": "pelvis"},
        {"bone": "ear_L", "head": [-0.175, 0.07, 0.8], "tail": [-0.3, 0.07, 1.1], "parent": "head"},
        {"bone": "front_leg_upper_L", "head": [-0.08, 0.08, 0.25], "tail": [-0.088, 0.08, 0.11],
         "parent": "chest"},
        {"bone": "front_leg_lower_L", "head": [-0.088, 0.08, 0.11], "tail": [-0.088, 0.08, 0],
         "parent": "front_leg_upper_L"},
        {"bone": "back_leg_upper_L", "head": [-0.08, -0.19, 0.25], "tail": [-0.105, -0.19, 0.11],
         "parent": "pelvis"},
        {"bone": "back_leg_lower_L", "head": [-0.105, -0.19, 0.11], "tail": [-0.105, -0.19, 0],
         "parent": "back_leg_upper_L"},
        {"bone": "ear_R", "mirror": "ear_L"},
        {"bone": "front_leg_upper_R", "mirror": "front_leg_upper_L"},
        {"bone": "front_leg_lower_R", "mirror": "front_leg_lower_L"},
        {"bone": "back_leg_upper_R", "mirror": "back_leg_upper_L"},
        {"bone": "back_leg_lower_R", "mirror": "back_leg_lower_L"},
    ],
    "parts": {
        # The body runs from rump to chest.
        "pelvis": {
            "bone": "pelvis",
            "base": "octagon(8)",
            "base_radius": 0.09,
            "steps": [
                {"extrude": 0.07, "scale": 1.67},
                {"extrude": 0.13, "scale": 1.06},
            ],
            "cap_end": False,
        },
        "chest": {
            "bone": "chest",
            "base": "octagon(8)",
            "base_radius": 0.16,
            "steps": [
                {"extrude": 0.19, "scale": 1.03, "translate": [0, 0.02, 0]},
                {"extrude": 0.08, "scale": 0.55, "translate": [0, 0.01, 0]},
            ],
            "cap_start": False,
        },
        # A ruff joins the head to the chest, and ends in a point.
        "neck": {
            "bone": "neck",
            "base": "octagon(8)",
            "base_radius": 0.15,
            "offset": [0, -0.02, 0.179],
            "rotation": [170.5, 0, 180],
            "steps": [
                {"extrude": 0.14, "scale": [1.37, 1.4], "translate": [0, 0.03, 0]},
                {"extrude": 0.2, "scale": 0, "translate": [0, 0.14, 0]},
            ],
        },
        # The head is built from chin to crown, turned so that a flat side faces forward: X is its
        # depth. It is rigid, so that the face stays on it.
        "head": {
            "bone": "head",
            "base": "polygon(14)",
            "base_radius": 0.11,
            "offset": [0, 0.02, -0.03],
            "rotation": [0, 0, -90],
            "steps": [
                {"extrude": 0.065, "scale": [1.95, 2.14], "translate": [-0.025, 0, 0]},
                {"extrude": 0.115, "scale": [1.17, 1.66], "translate": [0.01, 0, 0]},
                {"extrude": 0.19, "scale": [0.9, 0.84], "translate": [0.015, 0, 0]},
                {"extrude": 0.105, "scale": [0.8, 0.78], "translate": [0.01, 0, 0]},
                {"extrude": 0.06, "scale": [0.5, 0.49], "translate": [0.005, 0, 0]},
            ],
            "skinning_type": "rigid",
        },
        # An ear is a triangle that widens to its rim and then sinks in.
        "ear_L": {
            "bone": "ear_L",
            "base": "triangle(3)",
            "base_radius": 0.11,
            "offset": [-0.01, -0.09, 0.05],
            "rotation": [90, -0.2, 180],
            "steps": [
                {"extrude": 0.14, "scale": [1.82, 2.41], "translate": [0, 0.055, 0]},
                {"extrude": 0.01, "scale": [0.65, 0.68], "translate": [0, -0.005, 0]},
                {"extrude": -0.08, "scale": 0, "translate": [0, -0.04, 0]},
            ],
            "skinning_type": "rigid",
        },
        "ear_R": {"mirror": "ear_L"},
        # Tufts of fur.
        "cheek_L": {
            "bone": "head",
            "base": "square(4)",
            "base_radius": 0.135,
            "offset": [0.23, 0.04, 0.19],
            "rotation": [180, 75.4, 180],
            "steps": [
                {"extrude": 0.25, "scale": 0},
            ],
            "skinning_type": "rigid",
        },
        "cheek_R": {"mirror": "cheek_L"},
        # The tail curls to one side, where it shows from the front.
        "tail": {
            "bone": "tail",
            "base": "octagon(8)",
            "base_radius": 0.045,
            "offset": [-0.009, 0.003, -0.011],
            "rotation": [23.6, 5, -63.9],
            "steps": [
                {"extrude": 0.153, "scale": 2.22, "rotate": -1, "tilt": [-14, -10]},
                {"extrude": 0.135, "scale": [1.5, 1.5, 1.5], "translate": [-0.055, 0.079, 0],
                 "rotate": -1, "tilt": [-31, -13]},
                {"extrude": 0.067, "scale": [0.97, 0.97, 0.97], "translate": [-0.047, 0.135, 0],
                 "rotate": 10, "tilt": [-25, -1]},
                {"extrude": 0.012, "scale": [0.58, 0.58, 0.58], "translate": [-0.012, 0.111, 0],
                 "tilt": [-1, 0]},
                {"extrude": 0.054, "scale": [0, 0, 0], "translate": [-0.044, 0.124, 0]},
            ],
        },
        # Front legs.
        "front_leg_upper_L": {
            "bone": "front_leg_upper_L",
            "base": "hexagon(6)",
            "base_radius": 0.075,
            "rotation": [0, 3.3, 0],
            "steps": [
                {"extrude": 0.14, "scale": 0.8, "translate": [-0.008, 0, 0]},
            ],
            "cap_end": False,
        },
        "front_leg_upper_R": {"mirror": "front_leg_upper_L"},
        "front_leg_lower_L": {
            "bone": "front_leg_lower_L",
            "base": "hexagon(6)",
            "base_radius": 0.06,
            "steps": [
                {"extrude": 0.05, "scale": 0.97},
                {"extrude": 0.025, "scale": [1.24, 1.41], "translate": [0, 0.018, 0]},
                {"extrude": 0.035, "scale": [1, 1.04], "translate": [0, 0.002, 0]},
            ],
            "cap_start": False,
        },
        "front_leg_lower_R": {"mirror": "front_leg_lower_L"},
        # Back legs.
        "back_leg_upper_L": {
            "bone": "back_leg_upper_L",
            "base": "hexagon(6)",
            "base_radius": 0.095,
            "rotation": [0, 10.1, 0],
            "steps": [
                {"extrude": 0.14, "scale": 0.63, "translate": [-0.025, 0, 0]},
            ],
            "cap_end": False,
        },
        "back_leg_upper_R": {"mirror": "back_leg_upper_L"},
        "back_leg_lower_L": {
            "bone": "back_leg_lower_L",
            "base": "hexagon(6)",
            "base_radius": 0.06,
            "steps": [
                {"extrude": 0.05, "scale": 0.97},
                {"extrude": 0.025, "scale": [1.24, 1.41], "translate": [0, 0.018, 0]},
                {"extrude": 0.035, "scale": [1, 1.04], "translate": [0, 0.002, 0]},
            ],
            "cap_start": False,
        },
        "back_leg_lower_R": {"mirror": "back_leg_lower_L"},
    },
}
