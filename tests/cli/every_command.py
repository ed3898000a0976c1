"""One use of each command that reads a mansion, and of each kind of work that it does."""

COMMANDS = [
    "check",
    "cost",
    "probe --at=1,1 --turns 1",
    "heatmap --layer risk -o out.npz",
    "heatmap --layer light -o out.png",
    "timeline --phases 3 --json",
    "export -o out.pdf",
]
