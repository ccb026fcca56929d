from blackjack_app.domain.rules import NO_PEEK_OPTIONS, OPTIONS, rules_for


def rules_with(options):
    """The casino's rules with any mix of options: those that a hole card rules out are dropped."""
    dropped = NO_PEEK_OPTIONS if options.get("peek", True) else ()
    return rules_for("casino", {name: value for name, value in options.items() if name not in dropped})


def random_rules(chance, **fixed):
    return rules_with({name: chance.choice(values) for name, values in OPTIONS.items()} | fixed)
