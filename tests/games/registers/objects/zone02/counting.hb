// Register 254 counts frozen objects, but no status objects.
object Speck {}

on act_init {
    spawn(Panel, 0, 0)
    for i in 0..65536 { spawn(Speck, i, 0) }
    freeze_objects = 8
    print(max_objects_used)
    destroy(first(Speck))
    print(r254)
}
