on update { set_screen_mode(1) }
