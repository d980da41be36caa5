// Stand-ins until the runtime can save.
fn save_game(n: int) {}
fn load_game(n: int) {}
fn has_save(n: int) -> bool { return false }
