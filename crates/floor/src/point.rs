//! Places and directions.

use std::ops::{Add, AddAssign, Mul, Neg, Sub};

use serde::{Deserialize, Serialize};

/// A place on the floor, or the step from one to another.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// Eastward.
    pub x: f32,
    /// Southward.
    pub y: f32,
}

impl Point {
    /// The origin, or no step at all.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The point with these coordinates.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The unit step in a direction, in degrees clockwise from east.
    #[inline]
    pub fn toward(degrees: f32) -> Self {
        let (y, x) = libm::sincosf(degrees.to_radians());
        Self { x, y }
    }

    /// Its direction, in degrees clockwise from east, from -180 to 180.
    #[inline]
    pub fn degrees(self) -> f32 {
        libm::atan2f(self.y, self.x).to_degrees()
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product, which is positive if `other` points to the right of this.
    #[inline]
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// A quarter turn clockwise.
    #[inline]
    pub fn right(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Its length.
    #[inline]
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The straight distance to another point.
    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        (other - self).length()
    }

    /// The unit step in its direction, unless it is too short to have one.
    #[inline]
    pub fn direction(self) -> Option<Self> {
        let length = self.length();
        (length > 1e-6).then(|| self * (1.0 / length))
    }

    /// The point of a segment that is nearest to this one.
    #[inline]
    pub fn nearest_on(self, from: Self, to: Self) -> Self {
        let along = to - from;
        let share = (self - from).dot(along) / along.dot(along).max(f32::MIN_POSITIVE);
        from + along * share.clamp(0.0, 1.0)
    }

    /// Whether both coordinates are within [`MAX_COORDINATE`](crate::MAX_COORDINATE).
    #[inline]
    pub fn is_in_range(self) -> bool {
        self.x.abs() <= crate::MAX_COORDINATE && self.y.abs() <= crate::MAX_COORDINATE
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Point {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Neg for Point {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}
