"""The exact odds of a whole battle, and the studies behind the chapter "Were the designers right?"."""
