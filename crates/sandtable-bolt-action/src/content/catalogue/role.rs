use serde::{Deserialize, Serialize};

/// Which of a platoon's slots a unit can fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    CompanyCommander,
    PlatoonCommander,
    Squad,
    Engineers,
    Medic,
    Observer,
    PoliticalOfficer,
    Sniper,
    AtTeam,
    SuicideAtTeam,
    Flamethrower,
    MachineGun,
    LightMortar,
    Mortar,
    Gun,
    CommandVehicle,
    /// Also self-propelled guns and launchers.
    Tank,
    ArmouredCar,
    Transport,
}

impl Role {
    /// Such as "tanks or armoured cars", to follow the number `count`.
    pub fn list(roles: &[Role], count: usize) -> String {
        let plural = if count == 1 { "" } else { "s" };
        let names: Vec<_> = roles.iter().map(|role| format!("{}{plural}", role.name())).collect();
        names.join(" or ")
    }

    pub fn name(self) -> &'static str {
        match self {
            Role::CompanyCommander => "company commander",
            Role::PlatoonCommander => "platoon commander",
            Role::Squad => "squad",
            Role::Engineers => "engineer squad",
            Role::Medic => "medic",
            Role::Observer => "observer",
            Role::PoliticalOfficer => "political officer",
            Role::Sniper => "sniper team",
            Role::AtTeam => "anti-tank team",
            Role::SuicideAtTeam => "suicide anti-tank team",
            Role::Flamethrower => "flamethrower team",
            Role::MachineGun => "machine-gun team",
            Role::LightMortar => "light mortar",
            Role::Mortar => "mortar",
            Role::Gun => "gun",
            Role::CommandVehicle => "command vehicle",
            Role::Tank => "tank",
            Role::ArmouredCar => "armoured car",
            Role::Transport => "transport",
        }
    }
}
