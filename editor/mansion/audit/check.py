"""Every finding about a mansion."""

from mansion.audit import boredom, building, oversights, people, quotas
from mansion.audit.finding import Finding
from mansion.plan.plan import Plan


def errors(plan: Plan) -> list[Finding]:
    """The rules that it breaks."""
    return [finding for finding in _by_the_rules(plan) if finding.severity == "error"]


def findings(plan: Plan) -> list[Finding]:
    """Errors first, then advice."""
    found = [*_by_the_rules(plan), *oversights.findings(plan), *boredom.findings(plan)]
    return sorted(found, key=lambda finding: finding.severity != "error")


def _by_the_rules(plan: Plan) -> list[Finding]:
    return [*quotas.findings(plan), *building.findings(plan), *people.findings(plan)]
