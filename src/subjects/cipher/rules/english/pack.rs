//! A built-in file: sections of bytes, each compressed by itself and led by its length.

/// The bytes of a file in `data/cipher`.
macro_rules! built_in {
    ($name:literal) => {
        include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/cipher/", $name))
    };
}
pub(super) use built_in;

pub fn unpack<const SECTIONS: usize>(mut file: &[u8]) -> [Vec<u8>; SECTIONS] {
    std::array::from_fn(|_| take_section(&mut file))
}

fn take_section(file: &mut &[u8]) -> Vec<u8> {
    let (length, rest) = file
        .split_first_chunk()
        .expect("a built-in file has all its sections");
    let (section, rest) = rest.split_at(u32::from_le_bytes(*length) as usize);
    *file = rest;
    zstd::decode_all(section).expect("a built-in file is sound")
}

#[cfg(test)]
pub fn pack(sections: &[Vec<u8>]) -> Vec<u8> {
    const COMPRESSION_LEVEL: i32 = 19;
    let mut file = Vec::new();
    for section in sections {
        let packed = zstd::encode_all(section.as_slice(), COMPRESSION_LEVEL).unwrap();
        file.extend((packed.len() as u32).to_le_bytes());
        file.extend(packed);
    }
    file
}
