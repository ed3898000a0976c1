"""A mansion as marks, which the canvas and every export paint alike. Lengths are inches."""
