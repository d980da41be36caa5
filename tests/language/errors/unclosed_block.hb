on update { // expect error: never closed
    if true {
        print(1)
    }

on draw { }
