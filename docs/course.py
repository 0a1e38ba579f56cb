"""The inputs that the lectures and labs share. Change them here, and every page follows."""

from pacnotes import Box, datasets

# Whose weather the runner sees, and the days on which she runs, in °C and mm.
town = datasets.seattle()
target = Box([8, 0], [24, 5])

# The tolerances of the worked example for rectangles.
fine_epsilon, fine_delta = 0.01, 0.02
