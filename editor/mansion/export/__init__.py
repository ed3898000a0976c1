"""Pages and files to take away. Only `options` and `spreadsheet` may be imported without Qt."""
