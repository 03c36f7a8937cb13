"""In what a claim of the text differs from one of the model."""

from kickdoor.text.reading.claims import ANYWHERE, FLAGS, NARROWING, STATS, Claim, Done, Guard, Said

# A text that leaves out one of these conditions says something else. Others go without saying.
_TELLING = ("trait", "level", "roll", "alone", "helper", "next", "has", "extreme")


def differences(said: Said, done: Done) -> set[str]:
    """By the best of the ways to say the model's claim. None at all is a match."""
    if done.things == ("number",):
        values = [said.amount, *(guard.value for guard in said.guards)]
        return set() if done.amount in values else {"thing", "amount", "section"}
    found = min((_of_core(said, way, done) for way in (done, *done.also)), key=len)
    if ANYWHERE not in (said.section, done.section) and said.section != done.section:
        found.add("section")
    if _adds_a_condition(said, done) or (
        done.required and any(_is_missing(guard, said) for guard in done.guards - said.guards)
    ):
        found.add("condition")
    return found


def _of_core(said: Said, way: Claim, done: Done) -> set[str]:
    is_narrower = (said.qualities ^ way.qualities) & set(NARROWING)
    is_held = "hand" in said.qualities - way.qualities and way.things[0] == "card"
    differs = {
        "thing": not set(said.things) & set(way.things),
        "amount": not _is_as_much(said, way, done),
        "sign": said.sign * way.sign < 0,
        "quality": done.required and (is_narrower or is_held),
    }
    return {name for name, does in differs.items() if does}


def _is_as_much(said: Said, way: Claim, done: Done) -> bool:
    if any("total" in other.qualities for other in done.also):
        is_total = "total" in said.qualities or (said.things[0] == "hand_limit" and not said.sign)
        if is_total != ("total" in way.qualities):
            return False
    if way.amount is None:
        is_figure = isinstance(said.amount, int) and said.amount > 1
        return not (done.required and is_figure) or way.things[0] in FLAGS
    if said.amount is None and way.things[0] not in STATS:
        # "Lose your Footgear", "gain levels": without a figure, it can be one or all but not two.
        is_counted = way.things[0] in ("level", "card", "item", "treasure", "door", "gold")
        return not isinstance(way.amount, int) or (
            way.amount == 1 and bool(said.sign or not is_counted)
        )
    return said.amount == way.amount


def _adds_a_condition(said: Said, done: Done) -> bool:
    had = {guard.value for guard in done.guards if guard.sort == "has"}
    for guard in said.guards - done.guards:
        is_vacuous = guard.sort == "has" and guard.holds and guard.value in (*said.things, "")
        is_an_else = guard.sort in ("else", "has") or (not guard.holds and guard.sort != "level")
        is_other_thing = guard.sort == "has" and guard.value and had - {guard.value}
        may_be_meant = is_an_else and done.conditional and not is_other_thing
        is_loose = not done.required and done.amount is None
        if not (is_vacuous or is_loose or (may_be_meant and guard.negated() not in done.guards)):
            return True
    return False


def _is_missing(guard: Guard, said: Said) -> bool:
    """Whether the text fails to give a condition that it does not tie plainly to the claim."""
    close, nearby = (
        {g for g in each if g.sort == guard.sort} for each in (said.close, said.nearby)
    )
    if guard.sort not in _TELLING:
        is_next = guard.sort == "this" and Guard("next", guard.value) in said.close
        return bool(close) and guard not in nearby and not is_next
    if guard.sort == "has":
        return not (nearby or guard.holds or Guard("if") in said.nearby)
    if guard.sort == "roll":
        return not nearby
    # "Elves lose 3, others 2" gives the condition for the others too.
    may_be_opposite = guard.sort == "trait" or (not guard.holds and guard.sort != "extreme")
    for mentioned in (close, nearby):
        if guard in mentioned or (may_be_opposite and guard.negated() in mentioned):
            return False
        if mentioned and guard.holds and guard.sort == "trait":
            return True
    return True
