"""score = prior × likelihood; posterior = score / evidence; predict the largest."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from ... import mistakes as common
from ...formula import Exp, Formula, Largest, Log, Product, Ref, Share, Smallest, Sum
from ...worksheet import Misstep, Place, Quantity, Skipped, Step
from .mistakes import EVIDENCE_FROM_MARGINALS, LOG_BASE, REPEATS_COUNTED_ONCE
from .model import Class, Factor, Outline

_MOST_OMISSIONS = 12
_EVIDENCE, _ALPHA = Ref("evidence"), Ref("alpha")
_NAIVE = "The naïve assumption: within a class the features are independent, so their terms multiply."
_NO_PRIOR = "You left out the prior; the likelihood alone ignores how common the class is."


def add_decision(
    model: Outline,
    priors: tuple[Ref, ...],
    factors: tuple[Factor, ...],
    likelihood_idea: str = _NAIVE,
    log_space: bool = True,
) -> None:
    _Decision(model, priors, factors, likelihood_idea, log_space).add_steps()


@dataclass(frozen=True)
class _Decision:
    model: Outline
    priors: tuple[Ref, ...]
    factors: tuple[Factor, ...]
    likelihood_idea: str
    log_space: bool

    def add_steps(self) -> None:
        for add in (self._likelihood, self._score, *self._in_logs(self._log_score)):
            for c in self.model.classes:
                add(c)
        self._evidence()
        for c in self.model.classes:
            self._posterior(c)
        self._prediction()

    def refs(self, part: str) -> tuple[Formula, ...]:
        return tuple(Ref(f"{part}-{c.slot}") for c in self.model.classes)

    def _in_logs[T](self, item: T) -> tuple[T, ...]:
        return (item,) if self.log_space else ()

    def terms(self, c: Class, factors: Iterable[Factor] | None = None) -> list[Formula]:
        return [f.terms[c.at] ** f.times for f in (self.factors if factors is None else factors)]

    def _likelihood(self, c: Class) -> None:
        self._add(
            "likelihood",
            c,
            Product.of(self.terms(c)),
            Place("Scores", "Likelihood", c.label),
            self.likelihood_idea,
            partial(self._product_missteps, c, Product.of, Sum.of),
            skipped=Skipped.OFTEN,
        )

    def _score(self, c: Class) -> None:
        prior, likelihood = self.priors[c.at], self.refs("likelihood")[c.at]

        def missteps() -> Iterator[Misstep]:
            yield common.PRIOR_OMITTED.at(likelihood, _NO_PRIOR)
            yield from self._product_missteps(
                c, lambda terms: Product.of((prior, *terms)), lambda terms: Sum.of((prior, *terms))
            )
            for wrong in (Sum.of(self.terms(c)), prior + likelihood):
                yield common.ADDED_NOT_MULTIPLIED.at(wrong, "You added the factors; they multiply.")

        self._add(
            "score",
            c,
            prior * likelihood,
            Place("Scores", "Score: prior × likelihood", c.label),
            "Multiply this class's prior by its term for each thing that is known of the case.",
            missteps,
            (Product.of((prior, *self.terms(c))),),
            Skipped.RARELY,
        )

    def _product_missteps(
        self,
        c: Class,
        combine: Callable[[list[Formula]], Formula],
        add: Callable[[list[Formula]], Formula] | None,
    ) -> Iterator[Misstep]:
        if any(f.times > 1 for f in self.factors):
            yield REPEATS_COUNTED_ONCE.at(
                combine([f.terms[c.at] for f in self.factors]),
                "You used a repeated word once; each use in the case is a factor.",
            )
        for mistake in dict.fromkeys(f.forgotten for f in self.factors):
            if mistake:
                yield mistake.at(
                    combine(self.terms(c, (f for f in self.factors if f.forgotten is not mistake))),
                    "You left out the words that are absent; each gives a factor 1 − P(word | class).",
                )
        for omitted in self.factors[:_MOST_OMISSIONS]:
            yield common.FACTOR_OMITTED.at(
                combine(self.terms(c, (f for f in self.factors if f is not omitted))),
                f"You left out the factor for {omitted.label}.",
            )
        if add:
            yield common.ADDED_NOT_MULTIPLIED.at(add(self.terms(c)), "You added the factors; they multiply.")

    def _log_score(self, c: Class) -> None:
        prior = self._log("prior", "prior", self.priors[c.at], c)
        logs = [self._log(f.slot, f.label, f.terms[c.at], c) for f in self.factors]
        terms = [log if f.times == 1 else f.times * log for f, log in zip(self.factors, logs, strict=True)]

        def missteps() -> Iterator[Misstep]:
            yield _base_ten(Product.of((self.priors[c.at], *self.terms(c))))
            yield common.PRIOR_OMITTED.at(Sum.of(terms), _NO_PRIOR)
            yield from self._product_missteps(c, lambda kept: prior + Log(Product.of(kept)), None)

        self._add(
            "log-score",
            c,
            Sum.of((prior, *terms)),
            Place("Log space", "Log score", c.label),
            "Natural logarithms turn the product of the prior and the features' terms into a sum.",
            missteps,
            (Log(self.refs("score")[c.at]),),
            quantity=Quantity.REAL,
        )

    def _log(self, slot: str, label: str, term: Formula, c: Class) -> Formula:
        if not self.model.conventions.logs:
            return Log(term)
        return self.model.steps.add(
            Step(
                f"log-{slot}-{c.slot}",
                f"log({label}|{c.name})",
                Log(term),
                Quantity.REAL,
                Place("Log space", f"ln: {label}", c.label),
                "Take the natural logarithm of this factor.",
                lambda: (_base_ten(term),),
                part="log",
            )
        )

    def _evidence(self) -> None:
        total = Sum.of(self.refs("score"))
        swapped = "You mixed up α and β: β is the sum of the scores, and α is 1/β."

        def missteps() -> Iterator[Misstep]:
            yield common.ALPHA_FOR_EVIDENCE.at(1 / total, swapped)
            yield from self._from_marginals(lambda product: product)

        for step in (
            Step(
                "evidence",
                "evidence",
                total,
                Quantity.NON_NEGATIVE,
                Place("Normalising", "Evidence β"),
                "The case has exactly one class, so add up every class's score.",
                missteps,
            ),
            Step(
                "alpha",
                "alpha",
                1 / _EVIDENCE,
                Quantity.POSITIVE,
                Place("Normalising", "α = 1/β"),
                "α scales the scores so that they add up to 1.",
                lambda: (common.ALPHA_FOR_EVIDENCE.at(_EVIDENCE, swapped),),
            ),
        ):
            self.model.steps.add(step._replace(skipped=Skipped.OFTEN, part=step.slot))

    def _from_marginals(self, then: Callable[[Formula], Formula]) -> Iterator[Misstep]:
        marginals = [f.marginal for f in self.factors if f.marginal]
        if marginals and len(marginals) == len(self.factors):
            yield EVIDENCE_FROM_MARGINALS.at(
                then(Product.of(marginals)),
                "You multiplied the features' overall probabilities for the evidence. They are independent "
                "only within a class, so add up the scores instead.",
            )

    def _posterior(self, c: Class) -> None:
        scores, likelihoods, posteriors = self.refs("score"), self.refs("likelihood"), self.refs("posterior")
        score = scores[c.at]
        rest = [posteriors[other.at] for other in self.model.others(c)]

        def missteps() -> Iterator[Misstep]:
            yield common.NOT_NORMALISED.at(score, "You stopped at the score; divide it by the evidence.")
            yield common.LIKELIHOOD_FOR_POSTERIOR.at(
                likelihoods[c.at], "You gave P(case | class); the posterior is P(class | case)."
            )
            yield common.PRIOR_FOR_POSTERIOR.at(
                self.priors[c.at], "You gave the prior, which ignores the case."
            )
            yield common.PRIOR_OMITTED.at(Share(likelihoods, c.at), _NO_PRIOR)
            yield from self._from_marginals(lambda product: score / product)
            yield common.ALPHA_FOR_EVIDENCE.at(
                score * _EVIDENCE, "You multiplied by the evidence; divide by it."
            )
            for other in self.model.others(c):
                yield common.WRONG_CLASS.at(
                    Share(scores, other.at), f"You divided another class's score; here it is {c.name}."
                )
            yield common.COMPLEMENT.at(
                1 - Share(scores, c.at), f"You found the probability against {c.name}."
            )

        self._add(
            "posterior",
            c,
            Share(scores, c.at, _EVIDENCE),
            Place("Posterior", f"P({self.model.target} | case)", c.label),
            "Posteriors add up to 1: what share of all the scores is this class's?",
            missteps,
            (
                score / _EVIDENCE,
                score * _ALPHA,
                1 - Sum.of(rest),
                *self._in_logs(Share(tuple(map(Exp, self.refs("log-score"))), c.at)),
            ),
            quantity=Quantity.PROBABILITY,
        )

    def _prediction(self) -> None:
        classes = self.model.labels

        def missteps() -> Iterator[Misstep]:
            for part in ("posterior", *self._in_logs("log-score")):
                yield common.SMALLEST_CHOSEN.at(
                    Smallest(classes, self.refs(part)),
                    "You picked the least likely class; predict the likeliest.",
                )

        self.model.steps.add(
            Step(
                "prediction",
                "prediction",
                Largest(classes, self.refs("posterior")),
                Quantity.CHOICE,
                Place("Prediction", self.model.target),
                "Predict the class with the largest posterior. If every score is zero, it is undefined.",
                missteps,
                self._in_logs(Largest(classes, self.refs("log-score"))),
                (*classes, "undefined") if "undefined" not in classes else classes,
                part="prediction",
            )
        )

    def _add(
        self,
        part: str,
        c: Class,
        formula: Formula,
        place: Place,
        idea: str,
        missteps: Callable[[], Iterable[Misstep]],
        others: tuple[Formula, ...] = (),
        skipped: Skipped = Skipped.NEVER,
        quantity: Quantity = Quantity.NON_NEGATIVE,
    ) -> None:
        slot, name = f"{part}-{c.slot}", f"{part}({c.name})"
        self.model.steps.add(
            Step(slot, name, formula, quantity, place, idea, missteps, others, skipped=skipped, part=part)
        )


def _base_ten(term: Formula) -> Misstep:
    return LOG_BASE.at(Log(term, 10), "You used base 10; use the natural logarithm, ln.")
