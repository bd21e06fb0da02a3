"""Answers a query of Halmos, in which products and quotients are only names, such as f_evm_bvmul_256.

Most are unsatisfiable whatever those names mean, and Yices says so at once. The rest turn on the arithmetic, which no
solver finishes over 256-bit vectors, so Z3 is asked the same of the integers.
"""

import os
import signal
import subprocess
import sys

import z3
from halmos.solve import SMTQuery, refine

from integers import Translation
from rewrite import assertions

YICES = [os.path.join(os.path.dirname(sys.executable), "yices-smt2"), "--smt2-model-format", "--bvconst-in-decimal"]

# Limits are in CPU seconds and in Z3's steps, so that a busy machine gives the same answers.
GLANCE, PATIENCE = 0.3, 60
# Z3's luck with products varies, so it gets short tries first.
STEPS = [200_000 * 2 ** (attempt // 2) for attempt in range(12)]


def answer(query):
    """Returns "unsat", "unknown", or "sat" and a model."""
    if "f_evm_" not in query:
        return yices(query, PATIENCE)
    if yices(query, GLANCE) == "unsat":
        return "unsat"
    reply = over_integers(query)
    return "unsat" if reply == "unknown" and yices(query, PATIENCE) == "unsat" else reply


def yices(query, seconds):
    def limit():
        signal.setitimer(signal.ITIMER_PROF, seconds)

    reply = subprocess.run(YICES, input=query, capture_output=True, text=True, check=False, preexec_fn=limit).stdout
    return reply if reply.startswith("sat\n") else "unsat" if reply.startswith("unsat\n") else "unknown"


def over_integers(query):
    """A model counts only once Yices has confirmed it on the bit vectors, with the arithmetic defined."""
    translation = Translation(assertions(query))
    for attempt, steps in enumerate(STEPS):
        solver = z3.SimpleSolver()
        solver.set(rlimit=steps, random_seed=attempt)
        solver.add(translation.constraints)
        result = solver.check()
        if result == z3.unsat:
            return "unsat"
        if result == z3.sat:
            pins = "".join(f"(assert {pin.sexpr()})\n" for pin in translation.inputs(solver.model()))
            reply = yices(defined(query).replace("(check-sat)", pins + "(check-sat)"), PATIENCE)
            if reply.startswith("sat\n"):
                return reply
    return "unknown"


def defined(query):
    return refine(SMTQuery(query, [])).smtlib
