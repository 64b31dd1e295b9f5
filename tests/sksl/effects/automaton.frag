// Rows of a cellular automaton, kept in an array of arrays inside a struct.
#version 450

layout(binding = 0) uniform Params { vec2 size; int rule; int generations; };
layout(location = 0) out vec4 color;

struct Board { int cells[2][6]; int age; };

int[6] next(int row[6]) {
    int result[6];
    for (int i = 0; i < 6; i++)
        result[i] = rule >> (row[(i + 5) % 6] << 2 | row[i] << 1 | row[(i + 1) % 6]) & 1;
    return result;
}

Board start(int seed) {
    Board board = Board(int[2][6](int[](0, 0, 1, 0, 0, 0), int[](1, 0, 1, 1, 0, 1)), 0);
    board.cells[0][seed % 6] ^= 1;
    return board;
}

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy / size * vec2(18, 8));
    Board boards[2] = Board[](start(cell.x / 6), start(4));
    Board board = cell.y > 5 ? boards[1] : boards[cell.y / 5];
    do {
        board.cells[board.age + 1 & 1] = next(board.cells[board.age & 1]);
        if (board.cells[0] == board.cells[1]) break;
    } while (++board.age < min(cell.y, generations));
    color = vec4(board.cells[0][cell.x % 6], board.cells[1][cell.x % 6], float(board.age) / 8.0, 1);
}
