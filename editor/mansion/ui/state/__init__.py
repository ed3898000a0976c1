"""What a window holds: the open mansion, how it is being looked at, and what is remembered between runs."""
