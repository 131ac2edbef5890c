"""The Rulings screen: Law 27 for any auction, and a drill for Directors."""
