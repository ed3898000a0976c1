"""The `mansion` command."""
