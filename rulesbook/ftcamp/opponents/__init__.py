"""The computer players. They never report damage, since combat is not in these rules: a person rolls it for them."""
