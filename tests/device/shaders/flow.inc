// Control flow that parts neighbouring pixels, in the language that C and GLSL share, so that the C compiler gives
// the expected values. x and y are from 0 to 255, and TABLE(i) reads a uniform array.
FUNCTION int nested_branches(int x, int y) {
    int value = 1;
    if (x < 128) {
        if (y < 64)
            value = x + y;
        else if (y < 200)
            value = x - y;
    } else {
        if ((x & 1) == 0 && y > 30) value = 7;
        value *= y;
    }
    return value;
}

FUNCTION int collatz_steps(int x, int y) {
    int steps = 0, n = x + 1;
    while (n != 1) {
        n = (n & 1) == 0 ? n / 2 : 3 * n + 1;
        steps++;
    }
    return steps + y;
}

// Each pixel leaves with the values of its own last turn, however long the others go on.
FUNCTION int values_after_loop(int x, int y) {
    int turn = 0, square = 0, last = 0;
    do {
        last = square;
        square = turn * turn;
        if (square > x) break;
        turn++;
    } while (turn < (y & 31));
    return turn + 100 * square + 100000 * last;
}

FUNCTION int swapping_loop(int x, int y) {
    int a = x, b = y;
    for (int i = 0; i < (x & 7); i++) {
        int held = a;
        a = b;
        b = held;
    }
    return a * 256 + b;
}

FUNCTION int nested_loops(int x, int y) {
    int sum = 0, i = 0;
    for (; i < (x & 15); i++) {
        if (((y >> (i & 7)) & 1) == 1) continue;
        int j = 0;
        for (; j < 12; j++) {
            if ((i + j + x) % 3 == 0) continue;
            if (j * 20 > y) break;
            sum += i * j + 1;
        }
        sum += j * 1000;
        if (sum > 40000) break;
    }
    return sum * 16 + i;
}

FUNCTION int early_returns(int x, int y) {
    if (x < 20) return -1;
    for (int i = 2; i < 8; i++) {
        for (int j = 2; j < (y & 31); j++)
            if (i * j == x) return i * 100 + j;
        if (i * 40 > x + y) return -i;
    }
    return x;
}

FUNCTION int switch_cases(int x, int y) {
    int value = y;
    switch (x & 7) {
    case 0: value += 5; break;
    case 1:
    case 2: value *= 3; // fall through
    case 3: value -= 100; break;
    case 5: return 77;
    case 6:
        if (y > 128) break;
        value = -value;
        break;
    default: value = 9; break;
    }
    return value * 2;
}

FUNCTION int switch_in_loop(int x, int y) {
    int value = 0;
    for (int i = 0; i < 4; i++) {
        switch ((x >> (2 * i)) & 3) {
        case 0: continue;
        case 1: value += y; break;
        case 2: value ^= 85; break;
        default: i++; break;
        }
        value = value * 2 + 1;
    }
    return value;
}

FUNCTION int short_circuits(int x, int y) {
    int calls = 0;
    if (x > 100 && ++calls > 0 && y > 100) calls += 10;
    if (y < 50 || ++calls > 11) calls += 100;
    return calls;
}

FUNCTION int sorted_array(int x, int y) {
    int values[6];
    for (int i = 0; i < 6; i++) values[i] = (x * (i + 3) + y * i * i) & 63;
    for (int i = 1; i < 6; i++) {
        int moved = values[i], place = i;
        for (; place > 0 && values[place - 1] > moved; place--) values[place] = values[place - 1];
        values[place] = moved;
    }
    return values[x % 6] * 64 + values[y % 6];
}

struct Walker {
    int place;
    int visits[3];
};

FUNCTION Walker walk(Walker walker, int steps) {
    walker.place = (walker.place + steps) % 3;
    walker.visits[walker.place] += steps;
    return walker;
}

FUNCTION int array_of_structs(int x, int y) {
    Walker walkers[2];
    for (int i = 0; i < 2; i++) {
        walkers[i].place = i;
        for (int j = 0; j < 3; j++) walkers[i].visits[j] = j;
    }
    for (int i = 0; i < (x & 7); i++) walkers[(y >> i) & 1] = walk(walkers[(x >> i) & 1], i + 1);
    return walkers[y & 1].visits[x % 3] * 4 + walkers[0].place;
}

FUNCTION int chased_table(int x, int y) {
    int place = x & 15, sum = 0;
    for (int i = 0; i < (y & 7); i++) {
        sum += TABLE(place) + TABLE(i);
        place = TABLE(place) & 15;
    }
    return sum;
}

// The loop's count is the same for every pixel, but only some enter it.
FUNCTION int uniform_loop_in_branch(int x, int y) {
    int sum = 3;
    if (x > y)
        for (int i = 0; i < (TABLE(0) & 3) + 2; i++) sum += TABLE(i);
    return sum;
}

#define FLOWS(X)                                                                                                   \
    X(nested_branches) X(collatz_steps) X(values_after_loop) X(swapping_loop) X(nested_loops) X(early_returns)     \
    X(switch_cases) X(switch_in_loop) X(short_circuits) X(sorted_array) X(array_of_structs) X(chased_table)        \
    X(uniform_loop_in_branch)
