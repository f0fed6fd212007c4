//! The house rules, each a switch of its own.

use sandtable_core::{Preset, Rulebook};

use super::rules::*;

pub static RULEBOOK: Rulebook = Rulebook::new(TEXTS, Switches::ALL, PRESETS);

const PRESETS: &[Preset] =
    &[Preset { name: "house", title: "House rules" }, Preset { name: "base", title: "Base game" }];

sandtable_core::switches! {
    suppress = H_SUPPRESS, "suppress", replaces [TARGETING, CASUALTIES], needs [], presets ["house"];
    trench = H_TRENCH, "trench", replaces [ENTRENCHMENT], needs [], presets ["house"];
    multi = H_MULTI, "multi", replaces [TARGETING], needs [], presets ["house"];
    combine = H_COMBINE, "combine", replaces [COMBINED_FIRE], needs [], presets ["house"];
    pinned = H_PINNED, "pinned", replaces [SUPPRESSED], needs [], presets ["house"];
    desperate = H_DESPERATE, "desperate", replaces [DESPERATE_DEFENDERS], needs [H_PINNED], presets ["house"];
    op_fresh = H_OP_FRESH, "op-fresh", replaces [OP_FIRE], needs [], presets ["house"];
    op_tired = H_OP_TIRED, "op-tired", replaces [OP_FIRE], needs [], presets ["house"];
    op_cp = H_OP_CP, "op-cp", replaces [OP_FIRE], needs [H_OP_TIRED], presets ["house"];
    op_flat = H_OP_FLAT, "op-flat", replaces [H_OP_FRESH, H_OP_CP], needs [], presets [];
    op_return = H_OP_RETURN, "op-return", replaces [OP_FIRE], needs [], presets ["house"];
    holes = H_HOLES, "holes", replaces [SQUADS], needs [], presets ["house"];
    mg_fp = H_MG_FP, "mg-fp", replaces [SQUAD_FIREPOWER], needs [H_HOLES], presets ["house"];
    rapid = H_RAPID, "rapid", replaces [RAPID_OP_FIRE], needs [], presets ["house"];
    mg_armour = H_MG_ARMOUR, "mg-armour", replaces [UNIT_VALUES], needs [], presets ["house"];
    smoke = H_SMOKE, "smoke", replaces [MORTAR], needs [], presets ["house"];
    airburst = H_AIRBURST, "airburst", replaces [WOODS], needs [], presets ["house"];
    foxhole = H_FOXHOLE, "foxhole", replaces [ENTRENCHMENT], needs [], presets ["house"];
    eng_clear = H_ENG_CLEAR, "eng-clear", replaces [ENGINEER], needs [], presets ["house"];
    eng_assault = H_ENG_ASSAULT, "eng-assault", replaces [ASSAULT_COVER], needs [], presets ["house"];
    eng_nodig = H_ENG_NODIG, "eng-nodig", replaces [ENGINEER], needs [], presets ["house"];
    at_pillbox = H_AT_PILLBOX, "at-pillbox", replaces [PILLBOX], needs [], presets ["house"];
    face_light = H_FACE_LIGHT, "face-light", replaces [MOVEMENT], needs [], presets ["house"];
    face_heavy = H_FACE_HEAVY, "face-heavy", replaces [MOVEMENT], needs [], presets ["house"];
    arc = H_ARC, "arc", replaces [TARGETING], needs [H_FACE_LIGHT], presets ["house"];
    armour = H_ARMOUR, "armour", replaces [DEFENCE], needs [H_FACE_HEAVY], presets ["house"];
    bog = H_BOG, "bog", replaces [MOVEMENT], needs [], presets ["house"];
    traps = H_TRAPS, "traps", replaces [TANK_TRAP], needs [], presets ["house"];
    hulldown = H_HULLDOWN, "hulldown", replaces [DEFENCE], needs [], presets ["house"];
    veh_assault = H_VEH_ASSAULT, "veh-assault", replaces [ASSAULT], needs [H_ARMOUR, H_BOG], presets ["house"];
}
