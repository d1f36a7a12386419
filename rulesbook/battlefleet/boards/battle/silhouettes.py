"""Each kind of craft as it is drawn on the two flat displays. They match the 3D `models`."""

from rulesbook.tabletop import Silhouette

SILHOUETTES = {
    "Catapult": Silhouette(
        "M-2-1-2.6-10-4.6-9-6.6 2-4.4 7.4-2.4 7.4-3 10H3L2.4 7.4H4.4L6.6 2 4.6-9 2.6-10 2-1Z",
        light="M-1.5 1.2H1.5L2 5.4H-2ZM-2.3-5.6H2.3V-4.4H-2.3Z",
        dark="M-2.4 7.6H2.4L3 10H-3Z",
    ),
    "Miner": Silhouette(
        "M0-10 1.2-5.4 3.6-3V0H4.4V-1.4Q6.2-3.6 8-1.4V6Q6.2 8 4.4 6V4.6H3.6L2.4 9H-2.4L-3.6 4.6H-4.4V6Q-6.2 8-8 6V-1.4"
        "Q-6.2-3.6-4.4-1.4V0H-3.6V-3L-1.2-5.4Z",
        light="M5.2-.6H7.2V5.2H5.2ZM-7.2-.6H-5.2V5.2H-7.2Z",
        dark="M-1.7-2.6H1.7V0H-1.7ZM-2.9 7H2.9L2.4 9H-2.4Z",
    ),
    "Transport": Silhouette(
        "M0-10.5Q2.9-7 2.9-1L6.4 4.4V2.6L7.4 1 8.4 2.6V9.4H6.4V8.4L2.6 7 2 9.6H-2L-2.6 7-6.4 8.4V9.4H-8.4V2.6L-7.4 1"
        "-6.4 2.6V4.4L-2.9-1Q-2.9-7 0-10.5Z",
        light="M-.7 0H.7V7H-.7Z",
        dark="M-1.2-6H1.2L1.6-3H-1.6Z",
    ),
    "Base": Silhouette(
        "M0-10A10 10 0 1 1 0 10A10 10 0 1 1 0-10Z",
        light="M0-2.2A2.2 2.2 0 1 1 0 2.2A2.2 2.2 0 1 1 0-2.2Z",
        dark="M1-6.9A7 7 0 0 1 6.9-1H3.4L1-3.4ZM6.9 1A7 7 0 0 1 1 6.9V3.4L3.4 1ZM-1 6.9A7 7 0 0 1-6.9 1H-3.4L-1 3.4Z"
        "M-6.9-1A7 7 0 0 1-1-6.9V-3.4L-3.4-1Z",
    ),
    "Missile": Silhouette(
        "M0-11Q2.6-8 2.6-4V4L6 10H-6L-2.6 4V-4Q-2.6-8 0-11Z", light="M0-11Q2.6-8 2.6-4H-2.6Q-2.6-8 0-11Z"
    ),
    "Fighter": Silhouette("M0-10 9 8 2.4 5 0 8.4-2.4 5-9 8Z", light="M0-4 1.7 2.4H-1.7Z"),
}

SIZES = {"Base": 1.05, "Catapult": 0.95, "Transport": 0.88, "Miner": 0.82, "Fighter": 0.58, "Missile": 0.6}
