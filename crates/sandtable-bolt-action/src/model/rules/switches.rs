//! With every switch off the game is Third Edition as its change list gives it.

use super::texts::*;

sandtable_core::switches! {
    old_to_hit = OLD_TO_HIT, "old-to-hit", replaces [TO_HIT, HIT_MODIFIERS, COVER_SAVE, AT_GUN], needs [], presets ["2e"];
    old_rally = OLD_RALLY, "old-rally", replaces [RALLY], needs [], presets ["2e"];
    old_down = OLD_DOWN, "old-down", replaces [TURN_END], needs [], presets ["2e"];
    old_weapons = OLD_WEAPONS, "old-weapons", replaces [WEAPONS], needs [], presets ["2e"];
    old_flame = OLD_FLAME, "old-flame", replaces [FLAME], needs [], presets ["2e"];
    old_he = OLD_HE, "old-he", replaces [HE, TEMPLATE, SHAPED_AT_BUILDINGS, LAUNCHER], needs [], presets ["2e"];
    exceptional_damage = EXCEPTIONAL_DAMAGE, "exceptional-damage", replaces [CASUALTIES], needs [], presets ["2e"];
    old_sniper = OLD_SNIPER, "old-sniper", replaces [SNIPER], needs [], presets ["2e"];
    old_close_quarters = OLD_CLOSE_QUARTERS, "old-close-quarters", replaces [DEFENSIVE_POSITION], needs [], presets ["2e"];
    old_tough_fighters = OLD_TOUGH_FIGHTERS, "old-tough-fighters", replaces [TOUGH_FIGHTERS], needs [], presets ["2e"];
    old_green = OLD_GREEN, "old-green", replaces [GREEN], needs [], presets ["2e"];
    old_fanatics = OLD_FANATICS, "old-fanatics", replaces [FANATICS], needs [], presets ["2e"];
    old_unit_rules = OLD_UNIT_RULES, "old-unit-rules", replaces [FIELDCRAFT, INFILTRATOR, ENGINEERS], needs [], presets ["2e"];
    old_leaders = OLD_LEADERS, "old-leaders", replaces [LEADER], needs [], presets ["2e"];
    old_tracks = OLD_TRACKS, "old-tracks", replaces [PIVOTS, ROAD], needs [], presets ["2e"];
    full_vehicle_mgs = FULL_VEHICLE_MGS, "full-vehicle-mgs", replaces [HALVED_MGS], needs [], presets ["2e"];
    old_pen = OLD_PEN, "old-pen", replaces [PENETRATION], needs [], presets ["2e"];
    old_soft_skins = OLD_SOFT_SKINS, "old-soft-skins", replaces [VEHICLE_DAMAGE], needs [], presets ["2e"];
    old_transports = OLD_TRANSPORTS, "old-transports", replaces [ENEMY_PROXIMITY], needs [], presets ["2e"];
    old_protection = OLD_PROTECTION, "old-protection", replaces [GUN_SHIELD], needs [], presets ["2e"];
    old_us = OLD_US, "old-us", replaces [FIRE_AND_MANEUVER], needs [], presets ["2e"];
    old_soviets = OLD_SOVIETS, "old-soviets", replaces [FOR_THE_MOTHERLAND], needs [], presets ["2e"];
    old_britain = OLD_BRITAIN, "old-britain", replaces [ARTILLERY_SUPPORT, UP_AND_AT_EM, RAPID_FIRE], needs [], presets ["2e"];
    tiger_fear = TIGER_FEAR, "tiger-fear", replaces [], needs [], presets ["2e"];
    old_japan = OLD_JAPAN, "old-japan", replaces [BANZAI], needs [], presets ["2e"];
    old_officers = OLD_OFFICERS, "old-officers", replaces [OFFICER], needs [], presets ["2e"];
    old_upgrade_prices = OLD_UPGRADE_PRICES, "old-upgrade-prices", replaces [UPGRADE_PRICES], needs [], presets ["2e"];
    old_squad_prices = OLD_SQUAD_PRICES, "old-squad-prices", replaces [SQUAD_PRICES], needs [], presets ["2e"];
    old_vehicle_prices = OLD_VEHICLE_PRICES, "old-vehicle-prices", replaces [VEHICLE_PRICES], needs [], presets ["2e"];
    reinforced_platoon = REINFORCED_PLATOON, "reinforced-platoon", replaces [RIFLE_PLATOONS, PLATOON_SLOTS], needs [], presets ["2e"];
    old_outflanking = OLD_OUTFLANKING, "old-outflanking", replaces [OUTFLANKING], needs [], presets ["2e"];

    released_jagdtiger = RELEASED_JAGDTIGER, "released-jagdtiger", replaces [VEHICLE_PRICES], needs [], presets ["3e-released"];
    released_flamethrower = RELEASED_FLAMETHROWER, "released-flamethrower", replaces [UPGRADE_PRICES], needs [], presets ["3e-released"];
    released_body_armour = RELEASED_BODY_ARMOUR, "released-body-armour", replaces [UPGRADE_PRICES], needs [], presets ["3e-released"];
    mgs_round_up = MGS_ROUND_UP, "mgs-round-up", replaces [HALVED_MGS], needs [], presets ["3e-released"];
    launcher_d3_pins = LAUNCHER_D3_PINS, "launcher-d3-pins", replaces [LAUNCHER], needs [], presets [];
    released_germany = RELEASED_GERMANY, "released-germany", replaces [BLITZKRIEG, INITIATIVE_TRAINING], needs [], presets ["3e-released"];
    paid_officer_weapons = PAID_OFFICER_WEAPONS, "paid-officer-weapons", replaces [UNIT_PRICES], needs [], presets ["3e-released"];
    released_variants = RELEASED_VARIANTS, "released-variants", replaces [VEHICLE_PRICES], needs [], presets ["3e-released"];
    released_german_squads = RELEASED_GERMAN_SQUADS, "released-german-squads", replaces [SQUAD_PRICES], needs [], presets ["3e-released"];
    released_special_forces = RELEASED_SPECIAL_FORCES, "released-special-forces", replaces [SQUAD_PRICES], needs [], presets ["3e-released"];
    unarmed_fight = UNARMED_FIGHT, "unarmed-fight", replaces [UNARMED], needs [], presets ["3e-released"];
    launcher_least_range = LAUNCHER_LEAST_RANGE, "launcher-least-range", replaces [LAUNCHER], needs [], presets ["3e-released"];
    infiltrating_spotters = INFILTRATING_SPOTTERS, "infiltrating-spotters", replaces [SPOTTER], needs [], presets ["3e-released"];
}
