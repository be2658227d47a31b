//! Looking into the zip archive that an xlsx or ods workbook is, before calamine unpacks it.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::damage::unreadable;
use super::ods::{self, OdsSheet};
use crate::base::error::Result;
use crate::base::{interrupt, limits};

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Refuses a workbook that would unpack past the limits. For an ods workbook, returns what calamine
/// doesn't tell of each sheet.
pub(super) fn survey(bytes: &[u8]) -> Result<Vec<OdsSheet>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| unreadable())?;
    check_unpacked_size(&mut archive)?;
    let Ok(part) = archive.by_name("content.xml") else {
        return Ok(Vec::new());
    };
    let content = io::read_to_string(part).map_err(|_| unreadable())?;
    ods::survey(&content)
}

/// Measures by unpacking, since the sizes that an archive declares may be false.
fn check_unpacked_size(archive: &mut Archive<'_>) -> Result<()> {
    let mut room = limits::UNPACKED_WORKBOOK.most as u64;
    for index in 0..archive.len() {
        interrupt::check()?;
        let part = archive.by_index(index).map_err(|_| unreadable())?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(|_| unreadable())?;
        if size > room {
            return Err(limits::UNPACKED_WORKBOOK.exceeded());
        }
        room -= size;
    }
    Ok(())
}
