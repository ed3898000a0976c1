"""Every finding about a mansion."""

from mansion.audit import boredom, building, likely_mistakes, people, quotas, reachability, unjoined_walls
from mansion.audit.finding import Finding
from mansion.plan.plan import Plan


def errors(plan: Plan) -> list[Finding]:
    """The rules that it breaks."""
    return [finding for finding in _by_the_rules(plan) if finding.severity == "error"]


def findings(plan: Plan) -> list[Finding]:
    """Errors first, then advice."""
    found = [
        *unjoined_walls.findings(plan),
        *unjoined_walls.with_true_causes(plan, _errors_and_oversights),
        *boredom.findings(plan),
    ]
    return sorted(found, key=lambda finding: finding.severity != "error")


def _errors_and_oversights(plan: Plan) -> list[Finding]:
    return [*_by_the_rules(plan), *reachability.findings(plan), *likely_mistakes.findings(plan)]


def _by_the_rules(plan: Plan) -> list[Finding]:
    return [*quotas.findings(plan), *building.findings(plan), *people.findings(plan)]
