// Acts 1 to 5: rooms, edges and areas.

on cycle {
    if room_is_new && act <= 2 { print("room {room_no} from {prev_room_no}: ego {ego.x:.0},{ego.y:.0}, edge {ego_edge_code}") }
    if act == 1 && ego_edge_code != 0 {
        print("edge {ego_edge_code}, heading {ego_dir}")
        new_room(2)
    }
    if act == 3 && ego_edge_code != 0 && frame_counter % 100 == 99 { print("edge {ego_edge_code} at {ego.x:.0},{ego.y:.0}") }
    if act == 4 && object_touching_edge != 0 {
        print("object {object_touching_edge} at edge {object_edge_code}")
        place(actor(7), 50, 50)
    }
}

on act_init {
    if act == 3 {
        horizon = 40
        ego_dir = 1
    }
    if act == 4 { actor(7).heading = 7 }
}

on changed(ego_on_water) { print("water {ego_on_water}") }
on changed(ego_on_signal) { print("signal {ego_on_signal}") }
on changed(ego_hidden) { print("hidden {ego_hidden}") }
