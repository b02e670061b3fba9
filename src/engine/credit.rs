//! Paying for what may not pay off.
//!
//! The memo, the search for ships and Auto's challenges each make some patterns far quicker, and
//! are a waste on the rest. Nothing tells which in advance. So each runs on a *credit*: it earns a
//! small share of the ordinary work, pays for its own work, and is paid back what it saves. Where it
//! is no use it then costs no more than that share, and where it helps it never runs out.

use crate::work::progress::Work;

/// A part of some work, in 1024ths.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share(Work);

impl Share {
    pub const fn one_in(parts: Work) -> Self {
        Self(1024 / parts)
    }

    #[inline]
    pub fn of(self, work: Work) -> Work {
        work.saturating_mul(self.0) / 1024
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Credit {
    /// Work is paid for once it is done, so this can be negative.
    balance: i64,
    is_trying: bool,
}

impl Credit {
    #[inline]
    pub fn earn(&mut self, work: Work) {
        self.balance = self.balance.saturating_add_unsigned(work);
    }

    #[inline]
    pub fn spend(&mut self, work: Work) {
        self.balance = self.balance.saturating_sub_unsigned(work);
    }

    /// Savings are capped, or a pattern that turns to chaos would pay for long.
    #[inline]
    pub fn cap(&mut self, most: Work) {
        self.balance = self.balance.min(most as i64);
    }

    #[inline]
    pub fn balance(self) -> Work {
        self.balance.max(0) as Work
    }

    /// Whether to try. A try starts once the balance passes `stake`, which is what it needs to show
    /// any gain, and goes on until the balance is gone.
    #[inline]
    pub fn allows(&mut self, stake: Work) -> bool {
        self.is_trying = self.balance() > if self.is_trying { 0 } else { stake };
        self.is_trying
    }

    /// Ends a try that cannot go on. It forfeits half of the balance, so the next is not at once.
    pub fn give_up(&mut self) {
        (self.balance, self.is_trying) = (self.balance / 2, false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tries_that_never_pay_take_their_share_in_runs_of_their_stake() {
        let (mut credit, mut tries) = (Credit::default(), Vec::new());
        for _ in 0..10_000 {
            tries.push(credit.allows(1000));
            match tries.last() {
                Some(true) => credit.spend(100),
                _ => credit.earn(Share::one_in(32).of(320)),
            }
        }
        let runs = tries.chunk_by(|a, b| a == b).filter(|run| run[0]);
        assert!(runs.clone().all(|run| run.len() == 11));
        assert_eq!(runs.count(), 10_000 / (110 + 11));
    }
}
