"""Rewrites a query, with its meaning kept, to undo the tricks with bits that integers cannot express."""

import z3

BITWISE = (z3.Z3_OP_BXOR, z3.Z3_OP_BOR, z3.Z3_OP_BAND)
REARRANGING = (*BITWISE, z3.Z3_OP_BNOT, z3.Z3_OP_EXTRACT, z3.Z3_OP_CONCAT)


def assertions(query):
    whole = without_writes(flatten(z3.And(z3.parse_smt2_string(query))))
    return flatten(z3.simplify(Rewriter().rewrite(whole), blast_select_store=True))


def flatten(conjunction):
    goal = z3.Goal()
    goal.add(conjunction)
    return list(goal)


def without_writes(facts):
    """Halmos names an array after each write. This puts the writes in place of the names."""
    writes, rest = [], []
    for fact in facts:
        if z3.is_eq(fact) and z3.is_array(fact.arg(0)):
            name, value = sorted(fact.children(), key=lambda side: side.num_args())
            if z3.is_const(name) and z3.is_store(value) and not any(name.eq(known) for known, _ in writes):
                writes.append((name, z3.substitute(value, *writes)))
                continue
        rest.append(fact)
    return z3.substitute(z3.And(rest), *writes)


def choice_in(node):
    """Returns the condition of a choice that the node's bits come from, if there is one."""
    if z3.is_app_of(node, z3.Z3_OP_ITE):
        return node.arg(0)
    found = map(choice_in, node.children() if node.decl().kind() in REARRANGING else [])
    return next((condition for condition in found if condition is not None), None)


class Rewriter:
    def __init__(self):
        self._done = {}

    def rewrite(self, node):
        if node.get_id() not in self._done:
            children = node.children()
            rewritten = list(map(self.rewrite, children))
            rebuilt = node if all(map(z3.eq, children, rewritten)) else node.decl()(*rewritten)
            self._done[node.get_id()] = node, self._plainer(rebuilt)  # Z3 reuses the id of a term that nobody holds
        return self._done[node.get_id()][1]

    def _plainer(self, node):
        kind = node.decl().kind()
        if kind == z3.Z3_OP_BASHR and z3.is_bv_value(node.arg(1)):
            bits = min(node.arg(1).as_long(), node.size() - 1)
            return z3.SignExt(bits, z3.Extract(node.size() - 1, bits, node.arg(0)))

        # OpenZeppelin chooses without a branch: b ^ ((a ^ b) * condition).
        if kind == z3.Z3_OP_UNINTERPRETED and node.decl().name().startswith("f_evm_bvmul_"):
            for flag, other in (node.children(), node.children()[::-1]):
                if z3.is_app_of(flag, z3.Z3_OP_ITE) and all(map(z3.is_bv_value, flag.children()[1:])):
                    return z3.simplify(z3.If(flag.arg(0), flag.arg(1) * other, flag.arg(2) * other))
        if kind in BITWISE and (condition := choice_in(node)) is not None:
            cases = (z3.simplify(z3.substitute(node, (condition, z3.BoolVal(holds)))) for holds in (True, False))
            return z3.If(condition, *map(self.rewrite, cases))
        return node
