//! A built-in file: sections of bytes, each compressed by itself and led by its length.

pub fn unpack<const N: usize>(mut file: &[u8]) -> [Vec<u8>; N] {
    std::array::from_fn(|_| {
        let (length, rest) = file
            .split_first_chunk()
            .expect("a built-in file has all its sections");
        let (section, rest) = rest.split_at(u32::from_le_bytes(*length) as usize);
        file = rest;
        zstd::decode_all(section).expect("a built-in file is sound")
    })
}

#[cfg(test)]
pub fn pack(sections: &[Vec<u8>]) -> Vec<u8> {
    let packed = sections
        .iter()
        .map(|section| zstd::encode_all(&section[..], 19).unwrap());
    packed
        .flat_map(|section| {
            (section.len() as u32)
                .to_le_bytes()
                .into_iter()
                .chain(section)
        })
        .collect()
}
