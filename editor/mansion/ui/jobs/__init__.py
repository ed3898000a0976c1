"""Work that is done in the background, on threads and in other processes."""
