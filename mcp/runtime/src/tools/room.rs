//! Shares the bytes of an answer among its tables.

/// What one table would like to show.
pub struct Claim {
    /// The size of each row.
    pub rows: Vec<usize>,
    /// While both have rows left, a table with a share of 4 gets four times the bytes of one with 1.
    pub share: usize,
    /// Whether its first row is shown even if there is no room for it.
    pub keeps_a_row: bool,
}

/// How many of its first rows each table may show in `room` bytes.
///
/// Rows are handed out one at a time, to the table that would then have had the least for its share. So a short table
/// is whole, and one huge row cannot crowd out many small ones.
pub fn allot(claims: &[Claim], room: usize) -> Vec<usize> {
    let kept = |claim: &Claim| usize::from(claim.keeps_a_row).min(claim.rows.len());
    let mut counts: Vec<_> = claims.iter().map(kept).collect();
    let mut bytes: Vec<usize> = claims.iter().map(|claim| claim.rows[..kept(claim)].iter().sum()).collect();
    let mut left = room.saturating_sub(bytes.iter().sum());
    loop {
        let next_row = |at: usize| Some((at, *claims[at].rows.get(counts[at])?));
        let fitting = (0..claims.len()).filter_map(next_row).filter(|&(_, size)| size <= left);
        let Some((at, size)) = fitting.min_by_key(|&(at, size)| (bytes[at] + size) / claims[at].share.max(1)) else {
            return counts;
        };
        counts[at] += 1;
        bytes[at] += size;
        left -= size;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn claim(rows: &[usize], share: usize) -> Claim {
        Claim { rows: rows.to_vec(), share, keeps_a_row: false }
    }

    #[test]
    fn room_goes_by_share_and_a_short_table_is_whole() {
        assert_eq!(allot(&[claim(&[10; 50], 4), claim(&[10; 50], 1), claim(&[5, 5], 1)], 260), [20, 5, 2]);
    }

    #[test]
    fn a_huge_row_is_shown_only_where_a_row_is_promised() {
        assert_eq!(allot(&[claim(&[90], 1), claim(&[10; 8], 1)], 100), [0, 8]);
        assert_eq!(allot(&[Claim { keeps_a_row: true, ..claim(&[500, 1], 1) }, claim(&[], 1)], 100), [1, 0]);
    }
}
