"""What the evenings must reach, by its name in the tally, or their agreement would prove little."""

COMMON = {
    *("round", "shot", "dose", "skill", "effect", "health", "undo", "overrule", "start"),
    *("chains", "cures", "wounds on armour", "given by when", "ended by when"),
    *("bled out", "brought back", "crowded instants"),
    *(f"fight refused: {it}" for it in ("incapacitated", "blocked")),
    *(f"skill refused: {it}" for it in ("dead", "trait", "question")),
    *(f"term: {it}" for it in ("trait", "drug or effect", "count", "health", "armour")),
    *(f"term: {it}" for it in ("self", "at", "chance")),
    *(f"when: {it}" for it in ("hit", "fought", "fell")),
    *(f"until: {it}" for it in ("hit", "state")),
    *("branches passed", "branches taken", "branches to nothing", "chances drawn"),
    *(f"changes: {it}" for it in ("full health", "damage", "wounds")),
    *("effects of hits", "blows with a card's effect", "shots with their own damage"),
    *("starting effects", "starting effects after a start", "drug refused: target"),
    *("give for all", "give for all who meet a condition"),
}

RARE = {
    *("term: disguised drug", "when: hit by", "until: hit by", "until: fought", "until: fell"),
    *("moments that would set themselves off", "hundredth times"),
    *("changes: bleed_out", "changes: time left"),
    *("armour pierced", "only wounded", "shoot refused: used_up"),
    *("skills of the down or blocked", "skills with a weapon", "skill refused: weapon"),
    *("end for all", "end for all who meet a condition"),
}
