//! Points, boxes, and fitting a box to a page.

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn distance(self, other: Self) -> f64 {
        let across = other.x - self.x;
        let up = other.y - self.y;
        (across * across + up * up).sqrt()
    }

    /// The point that lies `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        Self::new(
            self.x + (other.x - self.x) * share,
            self.y + (other.y - self.y) * share,
        )
    }
}

/// The smallest upright box round some points.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    min: Point,
    max: Point,
}

impl Default for Bounds {
    fn default() -> Self {
        Self {
            min: Point::new(f64::INFINITY, f64::INFINITY),
            max: Point::new(f64::NEG_INFINITY, f64::NEG_INFINITY),
        }
    }
}

impl Bounds {
    pub fn include(&mut self, point: Point) {
        self.min = Point::new(self.min.x.min(point.x), self.min.y.min(point.y));
        self.max = Point::new(self.max.x.max(point.x), self.max.y.max(point.y));
    }

    /// Includes everything up to `reach` from a point, across and up.
    pub(super) fn include_around(&mut self, point: Point, reach: f64) {
        self.include(Point::new(point.x - reach, point.y - reach));
        self.include(Point::new(point.x + reach, point.y + reach));
    }

    /// Whether a point is inside, and not on an edge.
    pub(super) fn surrounds(self, point: Point) -> bool {
        self.min.x < point.x && point.x < self.max.x && self.min.y < point.y && point.y < self.max.y
    }

    /// The lower left and upper right corners. A box round nothing sits at the origin.
    pub fn corners(self) -> (Point, Point) {
        if self.min.x > self.max.x {
            Default::default()
        } else {
            (self.min, self.max)
        }
    }

    /// The width and the height.
    pub(super) fn extent(self) -> (f64, f64) {
        let (min, max) = self.corners();
        (max.x - min.x, max.y - min.y)
    }

    /// The greatest scale at which the box fits a room of this width and height.
    pub(super) fn scale_within(self, width: f64, height: f64) -> f64 {
        let (across, up) = self.extent();
        let scale = (width / across).min(height / up);
        if scale.is_finite() && scale > 0.0 {
            scale
        } else {
            1.0
        }
    }
}

/// Takes scene points to a page, whose y grows downward from its top left corner.
#[derive(Debug, Clone, Copy)]
pub(super) struct Fit {
    pub scale: f64,
    scene_centre: Point,
    page_centre: Point,
}

impl Fit {
    pub fn centred(bounds: Bounds, scale: f64, width: f64, height: f64) -> Self {
        let (min, max) = bounds.corners();
        Self {
            scale,
            scene_centre: min.towards(max, 0.5),
            page_centre: Point::new(width / 2.0, height / 2.0),
        }
    }

    /// Where a point of the scene lies on the page.
    pub fn place(self, point: Point) -> Point {
        Point::new(
            self.page_centre.x + (point.x - self.scene_centre.x) * self.scale,
            self.page_centre.y - (point.y - self.scene_centre.y) * self.scale,
        )
    }

    /// Where a point of the page lies in the scene.
    pub fn unplace(self, point: Point) -> Point {
        Point::new(
            self.scene_centre.x + (point.x - self.page_centre.x) / self.scale,
            self.scene_centre.y - (point.y - self.page_centre.y) / self.scale,
        )
    }

    /// Places a line's points, leaving out any that is nearer than `least_step` to the last one
    /// kept. Both ends are always kept.
    pub fn place_line(self, points: &[Point], least_step: f64) -> Vec<Point> {
        let mut placed: Vec<Point> = Vec::new();
        for (index, &point) in points.iter().enumerate() {
            let point = self.place(point);
            let is_the_end = index + 1 == points.len();
            let is_too_near = placed
                .last()
                .is_some_and(|last| last.distance(point) < least_step);
            if is_the_end || !is_too_near {
                placed.push(point);
            }
        }
        placed
    }
}

/// Cuts a line into parts of at most `most_steps` steps. Each starts where the last one ended.
pub(super) fn line_parts(points: &[Point], most_steps: usize) -> impl Iterator<Item = &[Point]> {
    let last = points.len() - 1;
    let starts = (0..last).step_by(most_steps);
    starts.map(move |start| &points[start..=last.min(start + most_steps)])
}
