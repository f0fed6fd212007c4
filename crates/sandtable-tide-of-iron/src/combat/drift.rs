//! Where a shell lands (TOI-CARD-4).

/// The hexes that a shot with this `drift` value strays when its distance die shows `face`.
pub fn drift_distance(drift: u8, face: u8) -> u8 {
    if face > drift { 0 } else { face }
}

/// The chance that a shot with this `drift` value strays by exactly `distance` hexes.
pub fn drift_chance(drift: u8, distance: u8) -> f64 {
    (1..=6).filter(|&face| drift_distance(drift, face) == distance).count() as f64 / 6.0
}
