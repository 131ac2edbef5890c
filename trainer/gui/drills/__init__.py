"""The Drills screen: building, editing, sharing and starting sets, and the class's results."""
