//! Rule strings: the canonical form names the same rule, and is its own canonical form.
#![no_main]

use lifeplane::Rule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = text.parse::<Rule>() {
        let canonical = rule.to_string();
        let again: Rule = canonical.parse().unwrap();
        assert_eq!((again, again.to_string()), (rule, canonical));
    }
});
