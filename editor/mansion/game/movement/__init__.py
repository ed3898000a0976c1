"""Where thieves and figures can go: windows, climbs, the lattice of cells, and the walks between two spots."""
