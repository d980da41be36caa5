// Registers 8, 247, 248, 251 and 252: their defaults, and then what the host writes.
on update { print("{host_platform} {vsync} {game_flags} {frame_lock} {piccount}") }
