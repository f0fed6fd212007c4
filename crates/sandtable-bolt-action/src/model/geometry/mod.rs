//! The table's geometry, in whole thousandths of an inch.
//!
//! Players aim for exactly 12 inches, which floating point measures as "over 12" one time in ten,
//! and trigonometry differs between platforms. So everything here is integer arithmetic.

mod body;
mod bounds;
mod point;
pub mod polygon;
mod segment;
mod sift;

pub use body::{Arc, Body, Hull};
pub use bounds::Bounds;
pub use point::{Facing, Point};
pub use segment::Segment;
pub use sift::sift;

/// A length in thousandths of an inch.
pub type Length = i32;

pub const INCH: Length = 1000;

/// An upper bound on the rounding error in the nearest point of a segment.
pub const ROUNDING: Length = 2;

/// The longest side that a table may have. It keeps every product of coordinates within an `i64`.
pub const LONGEST_TABLE: Length = 144 * INCH;

pub const fn inches(whole: u8) -> Length {
    whole as Length * INCH
}

/// A length for people to read, to a tenth of an inch, rounded up as a tape measure would be.
pub fn in_inches(length: Length) -> String {
    match (length + 99) / 100 {
        tenths if tenths % 10 == 0 => format!("{}″", tenths / 10),
        tenths => format!("{}.{}″", tenths / 10, tenths % 10),
    }
}

/// The length of a path through `points`.
pub fn path_length(points: &[Point]) -> Length {
    points.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// The point `length` along a path, or its end, with the index of the leg that it is on.
pub fn along_path(points: &[Point], mut length: Length) -> (Point, usize) {
    for (index, leg) in points.windows(2).enumerate() {
        let whole = leg[0].distance(leg[1]);
        if length < whole {
            return (leg[0].toward(leg[1], length), index);
        }
        length -= whole;
    }
    (points[points.len() - 1], points.len().saturating_sub(2))
}
