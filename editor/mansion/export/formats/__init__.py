"""Writing pages as PDF, SVG and PNG and to a printer, maps for virtual tabletops, and the bill as CSV."""
