use lifeplane::limits::*;

#[test]
fn limits_keep_their_types_and_never_fall() {
    macro_rules! at_least {
        ($($limit:ident >= $floor:expr;)+) => { $(const { assert!($limit >= $floor) };)+ };
    }
    at_least! {
        MAX_COORDINATE >= 1_i64 << 62;
        DEFAULT_MEMORY_BUDGET >= 1_usize << 31;
        MAX_PATTERN_CELLS >= 1_u64 << 26;
        MAX_BOARD_CELLS >= 1_u64 << 32;
        MAX_TEXT_BYTES >= 1_u64 << 30;
        MAX_GZIP_BYTES >= 1_u64 << 28;
        MAX_LINE_BYTES >= 1_u64 << 26;
        MAX_COMMENT_BYTES >= 1_u64 << 22;
        MAX_TEXT_CELLS >= 1_u64 << 28;
        MAX_LIVE_RUN >= 1_u64 << 24;
        MAX_MACROCELL_LEVEL >= 256_u32;
        MAX_APGCODE_CELLS >= 1_u64 << 19;
        MAX_PICTURE_PIXELS >= 1_u64 << 25;
        MAX_PICTURE_SIDE >= 65_535_u64;
        MAX_ANIMATION_FRAMES >= 10_000_u64;
        MAX_ANIMATION_PIXELS >= 1_u64 << 32;
        MAX_PLOT_SAMPLES >= 1_u64 << 22;
    }
}

#[test]
fn limits_of_grids_and_rule_files() {
    const { assert!(MAX_GRID_SIDE >= 1_u64 << 32 && MAX_RULE_FILE_BYTES >= 1_u64 << 22) };
}
