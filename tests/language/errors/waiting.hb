script pause() { wait(1) }

fn helper() { pause() } // expect error: put `start` before

on update { wait(1) } // expect error: cannot wait
