# A young sea serpent, coiled, with gills like an axolotl. It is yours to change.
#
# Lengths are metres and angles degrees; +Z is up, +Y is forward and _L lies at -X. A part is a
# tube: each step copies the last ring, moves it along by "extrude" and multiplies it by "scale".
# Where two parts meet with no caps, their rings are the same and weld: change both together.
#
#     mien mesh FILE.spec.py --strict -o FILE.glb
#     mien render --character FILE.spec.py --framing whole -o FILE.png
SPEC = {
    "name": "serpent",
    "tri_budget": 700,
    "skeleton": [
        {"bone": "segment_3", "head": [-0.02, 0.15, 0.15], "tail": [-0.275, 0.02, 0.126]},
        {"bone": "segment_2", "head": [-0.02, 0.15, 0.15], "tail": [0.063, 0.034, 0.309],
         "parent": "segment_3"},
        {"bone": "segment_1", "head": [0.063, 0.034, 0.309], "tail": [0, 0.02, 0.49],
         "parent": "segment_2"},
        {"bone": "segment_4", "head": [-0.275, 0.02, 0.126], "tail": [-0.08, -0.25, 0.116],
         "parent": "segment_3"},
        {"bone": "segment_5", "head": [-0.08, -0.25, 0.116], "tail": [0.24, -0.11, 0.1],
         "parent": "segment_4"},
        {"bone": "segment_6", "head": [0.24, -0.11, 0.1], "tail": [0.42, 0.06, 0.18],
         "parent": "segment_5"},
        {"bone": "tail_tip", "head": [0.42, 0.06, 0.18], "tail": [0.395, 0.08, 0.395],
         "parent": "segment_6"},
        {"bone": "head", "head": [0, 0.02, 0.45], "tail": [0, 0.02, 0.92], "parent": "segment_1"},
        {"bone": "fin_L", "head": [-0.27, 0.04, 0.74], "tail": [-0.46, 0.04, 0.82],
         "parent": "head"},
        {"bone": "fin_R", "mirror": "fin_L"},
    ],
    "parts": {
        # The head is built from back to front, so that its last cap is a flat place for the face.
        "head": {
            "bone": "head",
            "base": "polygon(14)",
            "base_radius": 0.1,
            "offset": [0, -0.21, 0.22],
            "rotation": [-90, 90, 0],
            "steps": [
                {"extrude": 0.064, "scale": [1.96, 2.56]},
                {"extrude": 0.12, "scale": 1.25},
                {"extrude": 0.127, "scale": 1.02},
                {"extrude": 0.103, "scale": 0.88},
                {"extrude": 0.046, "scale": 0.8},
            ],
        },
        # Soft gills fan out from the cheeks.
        "fin_L": {
            "bone": "fin_L",
            "base": "hexagon(6)",
            "base_radius": 0.04,
            "steps": [
                {"extrude": 0.11, "scale": [1.88, 1.12]},
                {"extrude": 0.075, "scale": [0.47, 0.45]},
            ],
            "instances": [
                {"position": [-0.055, 0, -0.005], "rotation": [0, -12, 0]},
                {"position": [0.04, 0, -0.005], "rotation": [0, 22, 0]},
                {"position": [-0.13, 0, -0.03], "rotation": [0, -44, 0]},
            ],
        },
        "fin_R": {"mirror": "fin_L"},
        # The coil is the root, so that it stays on the ground when the neck sways.
        "segment_3": {
            "bone": "segment_3",
            "base": "octagon(8)",
            "base_radius": 0.126,
            "rotation": [16.7, 52.5, 86.2],
            "steps": [
                {"extrude": 0.099, "scale": 1.02, "translate": [-0.025, 0.024, 0],
                 "tilt": [-18, -29]},
                {"extrude": 0.06, "scale": [1.01, 1.01, 1.01], "translate": [-0.081, 0.022, 0],
                 "tilt": [13, -46]},
                {"extrude": 0.008, "scale": [0.99, 0.99, 0.99], "translate": [-0.122, 0.004, 0],
                 "tilt": [42, -28]},
            ],
            "cap_start": False,
            "cap_end": False,
        },
        # The neck rises from it.
        "segment_2": {
            "bone": "segment_2",
            "base": "octagon(8)",
            "base_radius": 0.126,
            "rotation": [27.3, -18.7, -66],
            "steps": [
                {"extrude": 0.076, "scale": 0.97, "translate": [0.017, 0.013, 0],
                 "tilt": [-16, 21]},
                {"extrude": 0.067, "scale": [0.97, 0.97, 0.97], "translate": [0.029, 0.032, 0],
                 "tilt": [-20, 1]},
                {"extrude": 0.037, "scale": [0.97, 0.97, 0.97], "translate": [0.022, 0.048, 0],
                 "tilt": [-28, -5]},
            ],
            "cap_start": False,
            "cap_end": False,
        },
        "segment_1": {
            "bone": "segment_1",
            "base": "octagon(8)",
            "base_radius": 0.115,
            "rotation": [17.4, 5.4, -57.8],
            "steps": [
                {"extrude": 0.183, "scale": 0.91, "translate": [-0.018, 0.057, 0],
                 "tilt": [-25, -9]},
            ],
            "cap_start": False,
        },
        # The rest winds round behind.
        "segment_4": {
            "bone": "segment_4",
            "base": "octagon(8)",
            "base_radius": 0.129,
            "offset": [0, 0, 0.001],
            "rotation": [-47.4, 13.3, -169.9],
            "steps": [
                {"extrude": 0.112, "scale": 0.98, "translate": [-0.01, -0.033, 0],
                 "tilt": [30, -11]},
                {"extrude": 0.078, "scale": [0.97, 0.97, 0.97], "translate": [-0.028, -0.084, 0],
                 "tilt": [30, -14]},
                {"extrude": 0.029, "scale": [0.96, 0.96, 0.96], "translate": [-0.038, -0.121, 0],
                 "tilt": [19, -30]},
            ],
            "cap_start": False,
            "cap_end": False,
        },
        "segment_5": {
            "bone": "segment_5",
            "base": "octagon(8)",
            "base_radius": 0.118,
            "rotation": [-25.9, 24.4, -137.6],
            "steps": [
                {"extrude": 0.126, "scale": 0.96, "translate": [-0.026, -0.023, 0],
                 "tilt": [17, -20]},
                {"extrude": 0.097, "scale": [0.94, 0.94, 0.94], "translate": [-0.051, -0.051, 0],
                 "tilt": [17, -16]},
                {"extrude": 0.063, "scale": [0.94, 0.94, 0.94], "translate": [-0.067, -0.065, 0],
                 "tilt": [2, -11]},
            ],
            "cap_start": False,
            "cap_end": False,
        },
        "segment_6": {
            "bone": "segment_6",
            "base": "octagon(8)",
            "base_radius": 0.1,
            "offset": [0, 0, -0.001],
            "rotation": [17.5, 7.4, -140.3],
            "steps": [
                {"extrude": 0.099, "scale": 0.91, "translate": [-0.008, -0.002, 0],
                 "tilt": [-2, -8]},
                {"extrude": 0.084, "scale": [0.89, 0.89, 0.89], "translate": [-0.01, 0.026, 0],
                 "tilt": [-29, 3]},
                {"extrude": 0.064, "scale": [0.86, 0.86, 0.86], "translate": [-0.016, 0.054, 0],
                 "tilt": [-17, -23]},
            ],
            "cap_start": False,
            "cap_end": False,
        },
        "tail_tip": {
            "bone": "tail_tip",
            "base": "octagon(8)",
            "base_radius": 0.07,
            "rotation": [22.7, 34.1, -168.1],
            "steps": [
                {"extrude": 0.074, "scale": 0.86, "translate": [-0.018, 0.014, 0],
                 "tilt": [-17, -25]},
                {"extrude": 0.057, "scale": [0.65, 0.65, 0.65], "translate": [-0.046, 0.027, 0],
                 "tilt": [-6, -28]},
                {"extrude": 0.035, "scale": [0.36, 0.36, 0.36], "translate": [-0.058, 0.028, 0],
                 "tilt": [-1, -4]},
            ],
            "cap_start": False,
        },
    },
}
