//! A rule table or tree after the cells of RLE.
#![no_main]

const STARTS: [&str; 4] = [
    "",
    "@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:rotate4reflect\nvar a={0,1}\n",
    "@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:",
    "@TREE\nnum_states=2\nnum_neighbors=4\n1 0 1\n2 0 0\n3 1 1\n",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let start = STARTS[bytes.len() % STARTS.len()];
    lifeplane_fuzz::read(
        &format!("x = 1, y = 1, rule = Own\no!\n@RULE Own\n{start}"),
        bytes,
    );
});
