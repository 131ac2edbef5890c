"""The System screen: browse, edit, check, compare, review, match and quiz."""
