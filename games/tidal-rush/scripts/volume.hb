// Leaves room in the mix for a song with several effects on top of it.

on setup {
    set_music_volume(0.8)
    set_effects_volume(0.7)
}
