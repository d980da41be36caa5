//! Checks that a WAV or Ogg file is whole. symphonia, made for media players, passes over a bad
//! page or a short ending in silence, and an author needs to be told.

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

const CUT_OFF: &str = "it is cut off or damaged: the file ends too soon";
/// A tool that writes to a pipe cannot go back to fill in lengths, and leaves one of these.
const UNKNOWN_LENGTHS: [std::ops::RangeInclusive<u32>; 2] =
    [0x7FFF_0000..=0x8000_0000, u32::MAX..=u32::MAX];

/// The error is the cause, worded to follow the file's name.
pub fn check(file: &mut [u8]) -> Result<(), String> {
    match file.first_chunk() {
        Some(b"RIFF") => settle_wav_lengths(file).ok_or_else(|| CUT_OFF.into()),
        Some(b"OggS") => check_ogg_pages(file),
        _ => Err("it is not an XM, WAV or Ogg Vorbis file".into()),
    }
}

fn long(bytes: &[u8], at: usize) -> Option<u32> {
    bytes.get(at..)?.first_chunk().copied().map(u32::from_le_bytes)
}

/// Finds the samples, and fills in the lengths that tools leave out or get wrong.
fn settle_wav_lengths(file: &mut [u8]) -> Option<()> {
    let mut chunk = 12;
    while file.get(chunk..chunk + 4)? != b"data" {
        chunk += 8 + (long(file, chunk + 4)? as usize).next_multiple_of(2);
    }
    let (claimed, rest) = (long(file, chunk + 4)?, (file.len() - chunk - 8) as u32);
    let is_unknown = UNKNOWN_LENGTHS.iter().any(|lengths| lengths.contains(&claimed));
    let length = if is_unknown { rest } else { (claimed <= rest).then_some(claimed)? };
    file[chunk + 4..][..4].copy_from_slice(&length.to_le_bytes());
    file[4..8].copy_from_slice(&(chunk as u32 + length).to_le_bytes());
    Some(())
}

fn check_ogg_pages(file: &[u8]) -> Result<(), String> {
    const LAST_PAGE: u8 = 4;
    let mut start = 0;
    loop {
        let page = ogg_page(&file[start..]).ok_or(CUT_OFF)?;
        let mut checksum = Crc32::new(0);
        for part in [&page[..22], &[0; 4], &page[26..]] {
            checksum.process_buf_bytes(part);
        }
        if long(page, 22) != Some(checksum.crc()) {
            return Err(format!("it is damaged: the page at byte {start} fails its checksum"));
        }
        if page[5] & LAST_PAGE != 0 {
            return Ok(());
        }
        start += page.len();
    }
}

/// The first page: a header, a table of lengths, and that much data.
fn ogg_page(bytes: &[u8]) -> Option<&[u8]> {
    let table = bytes.get(27..27 + usize::from(*bytes.get(26)?))?;
    bytes.get(..27 + table.len() + table.iter().copied().map(usize::from).sum::<usize>())
}
