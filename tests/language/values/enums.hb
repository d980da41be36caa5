enum Mood { Calm, Angry, Asleep }
const SPEED = [1, 3, 0]

on setup {
    var mood = Mood.Angry
    print(mood, int(mood), SPEED[mood], (int(mood) + 1) as Mood) // expect: Angry 1 3 Asleep
    print(mood == Mood.Calm, mood > Mood.Calm) // expect: false true
}
