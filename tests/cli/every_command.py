"""One use of each command that reads a mansion, and of each kind of work that it does."""

COMMANDS = [
    "check",
    "cost",
    "probe --at=1,1 --turns 1",
    "heatmap --layer risk -o out.npz",
    "heatmap --layer light -o out.png",
    "timeline --phases 3 --json",
    "export -o out.pdf",
    "export --sheet tiles -o out.pdf",
    "export --sheet poster -o out.pdf",
    "export --sheet owner -o out.pdf",
    "export --sheet thief --contacts 6 -o out.svg",
    "export -o out.dd2vtt",
    "heist --turns 6",
    "rehearse --turns 6 --runs 2",
    "playtest --turns 2 --runs 1",
    "advise --turns 6 --spend 10",
    "furnish -o out.mansion",
]
OWN_LIMIT = "limit|memory allowed|exactly one treasure|no route to rehearse|no rooms to print"
"""What a command may say when it refuses a mansion that opens."""
