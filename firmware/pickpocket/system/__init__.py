"""What lies under the screens and the games: interfaces, keys, time, chance and storage."""
