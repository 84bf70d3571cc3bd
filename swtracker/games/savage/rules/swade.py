"""Savage Worlds Adventure Edition."""

from swtracker.games.savage.rules.edition import Edition

AMMUNITION = (1, 5, 10, 20, 40, 50)


def support(successes: int, critical: bool) -> int:
    return -2 if critical else min(successes, 2)


def scale(attacker: int, target: int) -> int:
    return target - attacker


def ammunition(rate: int) -> int:
    return AMMUNITION[rate - 1] if rate <= len(AMMUNITION) else 10 * (rate - 1)


def dies(total: int, critical: bool) -> bool:
    return critical


# fmt: off
FEAR_TABLE = {
    3: "joker", 6: "distracted", 9: "vulnerable", 12: "shaken", 13: "stunned and marked",
    15: "hesitant", 17: "panicked and shaken", 19: "minor phobia", 21: "major phobia",
    22: "heart attack, or stunned",
}
# fmt: on

SWADE = Edition(
    key="swade",
    title="SWADE",
    interrupt_trait="Athletics",
    benny_for_card=True,
    cards_for_the_fallen=True,
    jokers_wild=("hero", "foe"),
    keeps_spare_cards=False,
    criticals_stand=True,
    defender_wins_ties=True,
    support=support,
    core_skills=True,
    charisma_skills=(),
    tests="skills",
    grapple="opposed",
    full_defense=False,
    plain_free_attacks=True,
    armor_needs_strength=True,
    split_toughness=0,
    throwing="Athletics",
    area_raise_die=True,
    wild_attack_parry=0,
    scale=scale,
    parts_have_scale=True,
    ammunition=ammunition,
    suppressing_shots=lambda rate: 3 * ammunition(rate),
    suppression="distracts",
    extraction_roll=False,
    deviation={"thrown": (1, 6), "launched": (2, 6)},
    limited_actions=True,
    knockout_blows=True,
    size_wounds=True,
    dies=dies,
    injuries={2: "unmentionables", 4: "arm", 9: "guts", 11: "leg", 12: "head"},
    head_injuries={3: "Ugly (Major)", 5: "One Eye", 6: "smarts"},
    leg_injuries=("Slow (Minor)", "Slow (Major)"),
    no_kit=-1,
    healing_minutes=lambda wounds: 10 * max(wounds, 1),
    patient_wounds_count=False,
    revive_first=False,
    botched_healing_wounds=True,
    poor_care=0,
    aftermath_raise_fights_on=False,
    fear_table_name="Fear Table",
    fear_table=FEAR_TABLE,
    nausea="fatigue",
    terror_critical=2,
    panic="panicked and shaken",
    usual_duration=5,
    recharge=5,
    recharge_needs_rest=True,
    benny_points=5,
    upkeep=lambda duration: duration,
    upkeep_penalty=0,
    shorting=True,
    backlash="fatigue",
    disruption="",
)

EARLY_SWADE = SWADE.but(
    limited_actions=False,
    disruption="smarts",
)
