struct Point { x: int, y: int = 5 }
struct Path { name: text, points: [Point; 2] }

var grid: [[int; 3]; 2]
var numbers = [1, 2, 3]

fn moved(point: Point) -> Point {
    point.x += 10
    return point
}

fn sum_while_clearing(items: [int]) -> int {
    var sum = 0
    for i in 0..len(items) {
        sum += items[i]
        numbers = [0; 3]
    }
    return sum
}

on setup {
    var a = Point { x: 1 }
    var b = a
    b.x = 2
    print(a, b, moved(a).x, a.x) // expect: { x: 1, y: 5 } { x: 2, y: 5 } 11 1
    a = Point { x: a.y, y: a.x }
    print(a, a == b, a != b) // expect: { x: 5, y: 1 } false true

    var path = Path { name: "up", points: [a, b] }
    for i in 0..2 { path.points[i].y += i + 1 }
    print(path.points[0].y, path.points[1].y, b.y) // expect: 2 7 5

    for row in 0..2 { for column in 0..3 { grid[row][column] = row * 3 + column } }
    var row = grid[1]
    row[0] = 9
    print(grid, row, len(grid), len(row)) // expect: [[0, 1, 2], [3, 4, 5]] [9, 4, 5] 2 3

    for n in numbers {
        numbers[2] += n
    }
    print(numbers, sum_while_clearing(numbers)) // expect: [1, 2, 9] 12
    print([1, 2.5], [[0; 2]; 2], [a; 100][99].x) // expect: [1, 2.5] [[0, 0], [0, 0]] 5
}
