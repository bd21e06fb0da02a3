"""Holds the translation to the meaning of bit vectors, at a width where Yices can solve them as they are."""

import random
import unittest

import z3

import exact

WIDTH = 6
WORD = z3.BitVecSort(WIDTH)
MUL, DIV, REM = (z3.Function(f"f_evm_{name}_{WIDTH}", WORD, WORD, WORD) for name in ("bvmul", "bvudiv", "bvurem"))
STORAGE, WRITTEN = (z3.Array(name, WORD, WORD) for name in ("storage", "written"))
INPUTS = z3.BitVecs("x y z", WIDTH)


def term(rng, depth):
    if depth == 0:
        return rng.choice([*INPUTS, z3.BitVecVal(rng.randrange(2**WIDTH), WIDTH)])
    a, b = term(rng, depth - 1), term(rng, rng.randrange(depth))
    small_a, small_b = (z3.ZeroExt(3, z3.Extract(2, 0, word)) for word in (a, b))
    return rng.choice(
        [
            a + b,
            a - b,
            a * rng.randrange(2**WIDTH),
            ~a,
            z3.LShR(a, 2),
            a >> 2,
            z3.SignExt(2, z3.Extract(4, 1, a)),
            z3.If(a < b, a, b),
            b ^ MUL(a ^ b, z3.If(z3.ULT(a, b), z3.BitVecVal(1, WIDTH), 0)),
            STORAGE[a],
            MUL(a, b),
            MUL(small_a, small_b),
            DIV(a, b),
            DIV(MUL(a, b), a),
            DIV(MUL(small_a, small_b), small_a),
            DIV(a, INPUTS[0]) + DIV(b, INPUTS[0]) - DIV(a + b, INPUTS[0]),
            REM(a, z3.BitVecVal(5, WIDTH)),
        ]
    )


def query(rng):
    """Returns a query as Halmos writes them."""
    solver = z3.Solver()
    solver.add(WRITTEN == z3.Store(STORAGE, term(rng, 0), term(rng, 1)))
    for _ in range(4):
        a, b = term(rng, 2), term(rng, 1)
        solver.add(rng.choice([a == b, a != b, z3.ULT(a, b), a <= b, WRITTEN[a] == b, z3.Extract(WIDTH - 1, 3, b) == 0]))
    return "(set-logic QF_AUFBV)\n" + solver.sexpr().replace("\n  ", " ") + "(check-sat)\n(get-model)\n"


class Exact(unittest.TestCase):
    def test_answers_agree_with_bit_vectors(self):
        rng, seen = random.Random(1), {"sat": 0, "unsat": 0, "unknown": 0}
        exact.STEPS = exact.STEPS[:1]
        for _ in range(100):
            text = query(rng)
            reference = exact.yices(exact.defined(text), exact.PATIENCE).split()[0]
            answer = exact.over_integers(text).split()[0]
            self.assertIn(answer, (reference, "unknown"), text)
            seen[answer] += 1
        self.assertGreater(min(seen["sat"], seen["unsat"]), 10, seen)
