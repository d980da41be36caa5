// Objects go round with a player, and are in range across the join. Far ones are left alone.
object Watcher {
    active_range = 8
    on update { print("in range") }
}

on act_init {
    set_player_target_bounds(0, 0, 0, 1024, 1024, at_once: true)
    x_loop_active[0] = 1
    var runner = place(0, 1000, 500)
    var chaser = spawn(Runner, 1020, 500, dx: 10)
    var far = spawn(Runner, 1900, 500)
    spawn(Watcher, 30, 500)
    spawn(Watcher, 500, 500)
    start report(runner, chaser, far)
}

script report(runner: Runner, chaser: Runner, far: Runner) {
    wait(1)
    print("{int(chaser.x)} {int(far.x)} {int(loop_dx(runner.x, chaser.x))}")
}
