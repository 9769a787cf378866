/// The offsets along a straight line to `[right, down]`, without the start. Each shares an edge with
/// the last, so nothing that follows them slips through a diagonal wall.
#[inline]
pub(crate) fn path([right, down]: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    let (mut across, mut along) = (0, 0);
    (0..right.abs() + down.abs()).map(move |_| {
        if (2 * across + 1) * down.abs() < (2 * along + 1) * right.abs() {
            across += 1;
        } else {
            along += 1;
        }
        [across * right.signum(), along * down.signum()]
    })
}

#[cfg(test)]
mod tests {
    use super::path;

    #[test]
    fn a_path_ends_at_its_target() {
        for target in (-9..=9).flat_map(|x| (-9..=9).map(move |y| [x, y])) {
            assert_eq!(path(target).last().unwrap_or([0, 0]), target);
        }
    }
}
