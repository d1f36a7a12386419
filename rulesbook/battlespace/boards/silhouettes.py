"""Each kind of craft from above, in our own drawing."""

from rulesbook.tabletop import Silhouette

SILHOUETTES = {
    "spheroid": Silhouette(
        "M0-10C4-8.5 7.2-4 7.2 1L9 7.5 5.5 6.2Q4 7.8 2.8 8V9.5H-2.8V8Q-4 7.8-5.5 6.2L-9 7.5-7.2 1C-7.2-4-4-8.5 0-10Z",
        "M0-8 2.6-5H-2.6Z",
        "M-2.8 7H2.8V9.5H-2.8ZM-5.2-.5h2.2v3h-2.2ZM3-.5h2.2v3H3ZM-1.3.2h2.6v3.3h-2.6Z",
        "M-6-3Q0-1 6-3",
    ),
    "aerodyne": Silhouette(
        "M0-10 2.6-8 3.4-1.5 9.5 5V7.5L3.6 6.5 3 9H-3L-3.6 6.5-9.5 7.5V5L-3.4-1.5-2.6-8Z",
        "M0-8.2 1.6-6.8V-5.2H-1.6V-6.8Z",
        "M-2.6 6.5h2V9h-2ZM.6 6.5h2V9h-2ZM-1.5-2.5h3V3h-3Z",
        "M-3.4 1V6M3.4 1V6",
    ),
    "fighter": Silhouette(
        "M0-10 4-2.5 0-4-4-2.5ZM-5.5 0-1.5 7.5-5.5 6-9.5 7.5ZM5.5 0 9.5 7.5 5.5 6 1.5 7.5Z",
        "M0-7.5.9-5H-.9ZM-5.5 2.5l.9 2.5h-1.8ZM5.5 2.5l.9 2.5H4.6Z",
    ),
    "shuttle": Silhouette(
        "M-2-8.5H2L4-5V1L7 5V8L3.5 7H-3.5L-7 8V5L-4 1V-5Z", "M-1.6-7H1.6L2.6-4.6H-2.6Z", "M-2.5 4.5h5V7h-5Z"
    ),
    "jumpship": Silhouette(
        "M0-10.5A2.7 2.7 0 0 1 1-5.3V-2.5H2.8V.5H1V5L2.2 6V8L5 10H-5L-2.2 8V6L-1 5V.5H-2.8V-2.5H-1V-5.3"
        "A2.7 2.7 0 0 1 0-10.5Z",
        "M-1.3-9h2.6v1.3h-2.6Z",
        "M-2.8-1.6h5.6v1.2h-5.6ZM-2 7.5h4V9h-4Z",
    ),
    "warship": Silhouette(
        "M0-10.5 2-8.5 2.4-5 3.6-4V-.5L2.6.5V3L4.6 4.5V9H3.2V10H-3.2V9H-4.6V4.5L-2.6 3V.5L-3.6-.5V-4L-2.4-5-2-8.5Z",
        "M-.9-7.5H.9V-5H-.9ZM-1.3 1h2.6v2.2h-2.6Z",
        "M-3.2 7.5h6.4V10h-6.4ZM-2.8-3.4h1.6v2.4h-1.6ZM1.2-3.4h1.6v2.4H1.2Z",
        "M-3.6-3H-5M-3.6-1.5H-5M3.6-3H5M3.6-1.5H5M0-4V0",
    ),
    "station": Silhouette(
        "M-1.2-10.5h2.4v2.6A8 8 0 1 1-1.2-7.9Z",
        "M0-2.2a2.2 2.2 0 1 0 .01 0Z",
        "M1-5.4A5.5 5.5 0 0 1 5.4-1H3L1-3ZM5.4 1A5.5 5.5 0 0 1 1 5.4V3L3 1ZM-1 5.4A5.5 5.5 0 0 1-5.4 1H-3"
        "L-1 3ZM-5.4-1A5.5 5.5 0 0 1-1-5.4V-3L-3-1Z",
    ),
    "escape pod": Silhouette("M0-7 5 4Q0 8-5 4Z", "M0-1.5a1.7 1.7 0 1 0 .01 0Z"),
    "lifeboat": Silhouette("M-3.5-4a3.5 3.5 0 0 1 7 0V6.5h-7Z", "M-2-4.5h4v2h-4Z", "M-3.5 2h7v1.5h-7Z"),
    "mech": Silhouette(
        "M-1.8-9h3.6v2.5H7.5V1H5V-3H3.5V1.5L4.6 7 6 9H1.8L0 2.5-1.8 9H-6L-4.6 7-3.5 1.5V-3H-5V1H-7.5V-6.5H-1.8Z",
        "M-1.2-8h2.4v1.3h-2.4Z",
        "M-2-4.5h4V-1h-4Z",
    ),
    "battle armor": Silhouette(
        "M-2-7a2.2 2.2 0 1 1 4 0L5.5-5V1H3.2L3.5 8H1L0 2.5-1 8H-3.5L-3.2 1H-5.5V-5Z", "M-1.3-8.6h2.6v1.2h-2.6Z"
    ),
    "ground base": Silhouette(
        "M-9.5 7V3L-6 2A6 6 0 0 1-2.8-3V-9.5H-1V-3.9H1V-9.5H2.8V-3A6 6 0 0 1 6 2L9.5 3V7Z",
        "M-2-1h4v1.5h-4Z",
        "M-9.5 4.5h19V7h-19Z",
    ),
}
