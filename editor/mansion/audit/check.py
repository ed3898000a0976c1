"""Every finding about a mansion."""

from mansion.audit import boredom, building, decoys, likely_mistakes, people, quotas, reachability, unjoined_walls
from mansion.audit.finding import Finding
from mansion.plan.plan import Plan


def errors(plan: Plan) -> list[Finding]:
    """The rules that a mansion breaks."""
    return [finding for finding in _rule_findings(plan) if finding.severity == "error"]


def new_errors(before: Plan, after: Plan) -> list[Finding]:
    """The rules that an edited mansion breaks, and that it did not break before."""
    known = {finding.key for finding in errors(before)}
    return [finding for finding in errors(after) if finding.key not in known]


def findings(plan: Plan) -> list[Finding]:
    """Every finding about a mansion: errors first, then advice. Any thread may call it."""
    found = [
        *unjoined_walls.findings(plan),
        *unjoined_walls.with_true_causes(plan, _findings_that_gaps_may_cause),
        *boredom.findings(plan),
        *decoys.findings(plan),
    ]
    return sorted(found, key=lambda finding: finding.severity != "error")


def _findings_that_gaps_may_cause(plan: Plan) -> list[Finding]:
    return [*_rule_findings(plan), *reachability.findings(plan), *likely_mistakes.findings(plan)]


def _rule_findings(plan: Plan) -> list[Finding]:
    return [*quotas.findings(plan), *building.findings(plan), *people.findings(plan)]
