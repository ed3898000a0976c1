"""Printed pages and exported files. Only `options`, `headless` and `formats.bill_csv` are meant for use without Qt."""
