"""Restates assertions about bit vectors as assertions about the integers that the vectors stand for.

Every model of the original gives a model of the result, so "unsat" carries over. Arithmetic wraps as in the EVM unless
earlier assertions show that it cannot. An operation that is not known here becomes any value of its width.
"""

from itertools import combinations, groupby
from typing import NamedTuple

import z3

# Naming them shows that equal operands give equal results, without any arithmetic.
PRODUCT, QUOTIENT = (z3.Function(name, *[z3.IntSort()] * 3) for name in ("product", "quotient"))


class Number(NamedTuple):
    """An integer term, and limits that it keeps."""

    term: z3.ArithRef
    low: int
    high: int


def constant(value):
    return Number(z3.IntVal(value), value, value)


def scaled(number, factor):
    return Number(number.term * factor, *sorted((number.low * factor, number.high * factor)))


def total(numbers):
    terms, lows, highs = zip(*numbers)
    return Number(z3.Sum(terms), sum(lows), sum(highs))


def quotient(number, divisor):
    if number.low // divisor == number.high // divisor:
        return constant(number.low // divisor)
    return Number(number.term / divisor, number.low // divisor, number.high // divisor)


def leading_zeros(facts):
    """Yields each term that is asserted to have only low bits, which is how Solidity checks a type, and their count."""
    for fact in filter(z3.is_eq, facts):
        for part, zero in (fact.children(), fact.children()[::-1]):
            if z3.is_app_of(part, z3.Z3_OP_EXTRACT) and z3.is_bv_value(zero) and zero.as_long() == 0:
                if part.params()[0] == part.arg(0).size() - 1:
                    yield part.arg(0).get_id(), part.params()[1]


class Translation:
    def __init__(self, facts):
        self.constraints = []
        self._facts = facts  # Z3 reuses the id of a term that nobody holds
        self._linear = z3.SimpleSolver()  # what is known so far, less the definitions of products
        self._linear.set(rlimit=50_000)
        self._widths = dict(leading_zeros(facts))
        self._done = {}
        self._inputs = []
        self._functions = {}
        self._factors = {}  # of each product that does not wrap
        self._quotients = {}  # by divisor
        self._count = 0
        for fact in facts:
            self._know(self._translate(fact))

    def inputs(self, model):
        """Yields the value that a model of the constraints gives each of the original's unknowns, as an equation."""
        for original, term in self._inputs:
            yield original == model.eval(term, model_completion=True).as_long()

    def _know(self, *facts):
        self.constraints += facts
        self._linear.add(facts)

    def _follows(self, fact):
        return self._linear.check(z3.Not(fact)) == z3.unsat

    def _name(self):
        self._count += 1
        return f"n{self._count}"

    def _unknown(self, high, term=None):
        term = z3.Int(self._name()) if term is None else term
        self._know(term >= 0, term <= high)
        return Number(term, 0, high)

    def _translate(self, node):
        if node.get_id() not in self._done:
            self._done[node.get_id()] = self._boolean(node) if z3.is_bool(node) else self._vector(node)
        return self._done[node.get_id()]

    def _boolean(self, node):
        kind, children = node.decl().kind(), node.children()
        if all(map(z3.is_bool, children)):
            return node.decl()(*map(self._translate, children))
        if kind in (z3.Z3_OP_EQ, z3.Z3_OP_ULEQ) and z3.is_bv(children[0]):
            left, right = (self._translate(child).term for child in children)
            return left == right if kind == z3.Z3_OP_EQ else left <= right
        if kind == z3.Z3_OP_SLEQ:
            left, right = map(self._signed, children)
            return left <= right
        return z3.Bool(self._name())

    def _signed(self, node):
        term, modulus = self._translate(node).term, 2 ** node.size()
        return z3.If(term < modulus // 2, term, term - modulus)

    def _vector(self, node):
        kind, children, modulus = node.decl().kind(), node.children(), 2 ** node.size()
        if z3.is_bv_value(node):
            return constant(node.as_long())
        if kind == z3.Z3_OP_BADD or is_multiple(node):
            return self._wrap(self._congruent(node), modulus)
        if kind == z3.Z3_OP_BNOT:
            return total([constant(modulus - 1), scaled(self._translate(children[0]), -1)])
        if kind == z3.Z3_OP_EXTRACT:
            return self._wrap(quotient(self._translate(children[0]), 2 ** node.params()[1]), modulus)
        if kind == z3.Z3_OP_CONCAT:
            parts, shift = [], node.size()
            for _, run in groupby(children, key=lambda child: child.get_id()):  # a sign extension repeats one bit
                weight = 0
                for child in run:
                    shift -= child.size()
                    weight += 2**shift
                parts.append(scaled(self._translate(child), weight))
            return total(parts)
        if kind == z3.Z3_OP_ITE:
            condition, yes, no = map(self._translate, children)
            return Number(z3.If(condition, yes.term, no.term), min(yes.low, no.low), max(yes.high, no.high))
        if kind == z3.Z3_OP_SELECT and z3.is_const(children[0]):
            return self._input(node, children[0].decl().name(), children[1:])
        if kind == z3.Z3_OP_UNINTERPRETED:
            name = node.decl().name()
            if name.startswith("f_evm_bvmul_"):
                return self._multiply(node)
            if name.startswith("f_evm_bvudiv_"):
                return self._divide(*children)
            if name.startswith("f_evm_bvurem_") and z3.is_bv_value(children[1]) and children[1].as_long() != 0:
                return self._wrap(self._translate(children[0]), children[1].as_long())
            if not name.startswith("f_evm_"):
                return self._input(node, name, children)
        return self._unknown(modulus - 1)

    def _input(self, node, name, arguments):
        if name not in self._functions:
            self._functions[name] = z3.Function(self._name(), *[z3.IntSort()] * (len(arguments) + 1))
        term = self._functions[name](*(self._translate(argument).term for argument in arguments))
        self._inputs.append((node, term))
        return self._unknown(2 ** self._widths.get(node.get_id(), node.size()) - 1, term)

    def _congruent(self, node):
        """Returns a number that differs from the node by a multiple of its modulus."""
        if z3.is_bv_value(node):
            return constant(node.as_signed_long())
        if z3.is_app_of(node, z3.Z3_OP_BADD):
            return total(map(self._congruent, node.children()))
        if is_multiple(node):
            return scaled(self._congruent(node.arg(1)), node.arg(0).as_signed_long())
        return self._translate(node)

    def _wrap(self, number, modulus):
        term, low, high = number
        if 0 <= low and high < modulus or self._follows(z3.And(term >= 0, term < modulus)):
            return Number(term, max(low, 0), min(high, modulus - 1))
        if -modulus <= low and high < 2 * modulus:
            return Number(z3.If(term < 0, term + modulus, z3.If(term < modulus, term, term - modulus)), 0, modulus - 1)
        return Number(term % modulus, 0, modulus - 1)

    def _narrowed(self, number):
        """Lowers the upper limit to the least power of two that the earlier assertions allow."""
        too_few, enough = -1, number.high.bit_length()
        while enough - too_few > 1:
            bits = (too_few + enough) // 2
            too_few, enough = (too_few, bits) if self._follows(number.term < 2**bits) else (bits, enough)
        return number._replace(high=min(number.high, 2**enough - 1))

    def _multiply(self, node):
        modulus = 2 ** node.size()
        x, y = map(self._translate, node.children())
        if x.high * y.high >= modulus:
            x, y = self._narrowed(x), self._narrowed(y)
        product = self._unknown(x.high * y.high, PRODUCT(x.term, y.term))
        self._know(product.term == PRODUCT(y.term, x.term))
        self._know(product.term <= x.term * y.high, product.term <= x.high * y.term)
        self.constraints.append(product.term == z3.simplify(x.term * y.term, som=True))
        if product.high < modulus:
            self._factors[node.get_id()] = node.children()
        return self._wrap(product, modulus)

    def _divide(self, dividend, divisor):
        x, y = self._translate(dividend), self._translate(divisor)
        factors = self._factors.get(dividend.get_id(), [])
        for cancelled, other in zip(factors, reversed(factors)):  # Solidity's check of a product
            if cancelled.eq(divisor):
                other = self._translate(other)
                return Number(z3.If(y.term == 0, 0, other.term), 0, other.high)
        if y.low == y.high != 0:
            return quotient(x, y.low)
        result, remainder = self._unknown(x.high, QUOTIENT(x.term, y.term)), self._unknown(y.high)
        self._know(result.term <= x.term, z3.If(y.term == 0, result.term == 0, remainder.term < y.term))
        self.constraints.append(z3.Or(y.term == 0, x.term == result.term * y.term + remainder.term))
        self._compare_quotients(result.term, y.term)
        return result

    def _compare_quotients(self, latest, divisor):
        """States what holds of any integers, and Z3 does not find: if a + b > c, then ad + bd >= cd + d for d >= 0."""
        earlier = self._quotients.setdefault(divisor.get_id(), [])
        for one, other in combinations(earlier, 2):
            for a, b, c in ((one, other, latest), (latest, one, other), (other, latest, one)):
                self.constraints.append(z3.Implies(a + b > c, a * divisor + b * divisor >= c * divisor + divisor))
        earlier.append(latest)


def is_multiple(node):
    return z3.is_app_of(node, z3.Z3_OP_BMUL) and node.num_args() == 2 and z3.is_bv_value(node.arg(0))
