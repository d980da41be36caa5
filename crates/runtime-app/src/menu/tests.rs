use super::*;

const SOUTH: PadButton = PadButton::Standard(gilrs::Button::South);
const EAST: PadButton = PadButton::Standard(gilrs::Button::East);

struct Player {
    menu: Menu,
    window: Window,
    settings: Settings,
}

impl Player {
    fn new() -> Self {
        Self {
            menu: Menu::new([424, 240], 4),
            window: Window::default(),
            settings: Settings::default(),
        }
    }

    fn step(&mut self, record: &InputRecord) -> Option<Choice> {
        self.menu.step(record, &mut self.window, &mut self.settings)
    }

    /// Taps the second player's pad, and gives the menu's last answer.
    fn tap(&mut self, buttons: &str) -> Option<Choice> {
        let mut choice = None;
        for name in buttons.split(' ') {
            let mut record = InputRecord::default();
            record.pads[1].buttons.set(Button::from_name(name).unwrap(), true);
            choice = self.step(&record);
            self.step(&InputRecord::default());
        }
        choice
    }

    fn keys(&self, player: usize, button: Button) -> &[Key] {
        self.settings.players[player].keys.get(button)
    }
}

#[test]
fn a_pad_alone_changes_every_setting_on_the_main_page() {
    let mut player = Player::new();
    player.tap("down a down left down right right down a down left down left left down right");
    let window = Window { fullscreen: true, scale: 4, vsync: VSync::On, show_fps: true };
    assert_eq!(player.window, window);
    let volume = player.settings.volume;
    assert_eq!([volume.master, volume.music, volume.effects], [90, 80, 100]);
    assert_eq!(player.tap("b"), Some(Choice::Resume));
    assert_eq!(player.tap("down down down a"), Some(Choice::Quit));
}

#[test]
fn binding_a_key_that_is_in_use_swaps_the_two() {
    let mut player = Player::new();
    player.tap("up up up a a");
    assert!(player.menu.offer_key(Key::I, &mut player.settings));
    assert_eq!([player.keys(0, Button::Up), player.keys(1, Button::Up)], [[Key::I], [Key::Up]]);
    assert!(!player.menu.offer_key(Key::Q, &mut player.settings), "it listens for one key only");
    player.tap("up up a");
    assert_eq!(player.keys(0, Button::Up), [Key::Up]);
}

#[test]
fn a_pad_button_is_rebound_for_one_player_only() {
    let mut player = Player::new();
    player.tap("up up a down down down down right a");
    assert!(player.menu.offer_pad_button(EAST, &mut player.settings));
    let [first, second] = &player.settings.players;
    assert_eq!([second.pad.get(Button::A), second.pad.get(Button::B)], [[EAST], [SOUTH]]);
    assert_eq!(*first, Bindings::standard(0));
}

#[test]
fn escape_or_waiting_gives_up_a_rebinding() {
    let mut player = Player::new();
    player.tap("up up up a a");
    assert!(player.menu.offer_key(Key::Escape, &mut player.settings));
    player.tap("a");
    for _ in 0..LISTEN_FRAMES {
        player.step(&InputRecord::default());
    }
    assert!(!player.menu.offer_key(Key::Q, &mut player.settings));
    assert_eq!(player.settings, Settings::default());
}

#[test]
fn the_mouse_chooses_what_it_points_at() {
    let mut player = Player::new();
    let click = InputRecord { keys: [Key::MouseLeft].into_iter().collect(), ..Default::default() };
    player.menu.point([848, 480], 2.0, 2.0);
    assert_eq!(player.step(&click), None);
    player.step(&InputRecord::default());
    assert!(player.menu.point([848, 480], 424.0, 386.0));
    assert_eq!(player.step(&click), Some(Choice::Quit));
}

#[test]
fn it_paints_in_a_window_of_any_size() {
    let mut player = Player::new();
    for taps in ["up", "up a"] {
        player.tap(taps);
        for size in [[0, 0], [1, 700], [160, 144], [849, 481]] {
            let overlay = player.menu.paint(size, player.window, &player.settings);
            assert_eq!(overlay.pixels.len() as u32, size[0] * size[1]);
        }
    }
}
