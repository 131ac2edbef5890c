"""What every layer needs and bridge has no part in: errors, files, folders and progress."""
