"""The rules of the game, written plainly and slowly with shapely, for the fast kernels to be held against.

Nothing here imports the product: it reads a mansion's records, and knows the default numbers by heart.
A point is a complex number, x + yj. Where the rules leave a tie open, these are the conventions:

- A hair is 0.00001 inch, square to a wall or along the bisector of a corner.
- A line that grazes furniture meets it, and a point on its edge stands on it.
- A figure's sixteen squares lie round the point where it was put, even if that is on a wall.

A way that bends is known only to a few hairs, so about one cell in a million lies too near a level's edge to compare.
"""
