"""Runs Halmos, with exact.py to answer its queries. It takes Halmos's arguments."""

import multiprocessing
import sys

import halmos.__main__
import halmos.solve
import halmos.utils

import exact

BRANCH_STEPS = 30_000


def solve_end_to_end(path):
    """Replaces Halmos's own. A solver's command could do the same, but would load Z3 again for each query."""
    if path.solving_ctx.executor.is_shutdown():  # there is a counterexample already
        return halmos.solve.SolverOutput.from_result("unknown", "", 0, path)
    halmos.solve.dump(path)
    reply = worker.apply(exact.answer, [path.dump_file.read_text()])
    return halmos.solve.SolverOutput.from_result(reply, "", 0, path)


def mk_solver(args, logic="QF_AUFBV", ctx=None):
    """Makes the solver that prunes branches. Halmos's has a millisecond, so its paths would depend on the load."""
    solver = halmos.utils.create_solver(logic, ctx)
    if args.solver_timeout_branching != 0:
        solver.set(rlimit=BRANCH_STEPS)
    return solver


if __name__ == "__main__":
    # Halmos goes on using Z3 while it waits, and Z3 cannot be shared between threads.
    with multiprocessing.Pool(1) as worker:
        halmos.__main__.solve_end_to_end, halmos.__main__.mk_solver = solve_end_to_end, mk_solver
        # For the few queries that Halmos asks directly. Given a command, it downloads no solver.
        sys.argv += ["--solver-command", " ".join(f'"{word}"' for word in exact.YICES)]
        sys.exit(halmos.__main__.main())
